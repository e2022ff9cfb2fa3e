// The parts of Unity's API that the importer uses, declared as Unity declares them, so that it can be compiled here.
using System;
using System.Collections;

namespace UnityEngine
{
    public class Object
    {
        public string name { get; set; }
        public static void DestroyImmediate(Object target) { }
        public static T Instantiate<T>(T original) where T : Object { return original; }
    }
    public struct Vector2 { public Vector2(float x, float y) { } }
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 Scale(Vector3 a, Vector3 b) { return a; }
        public static Vector3 operator -(Vector3 a, Vector3 b) { return a; }
    }
    public struct Quaternion { public static Quaternion Euler(float x, float y, float z) { return default(Quaternion); } }
    public struct Color
    {
        public float a;
        public Color(float r, float g, float b) { a = 1; }
        public static Color white { get { return default(Color); } }
        public Color gamma { get { return this; } }
        public float this[int index] { get { return a; } }
    }
    public struct Color32 { public static implicit operator Color32(Color color) { return default(Color32); } }
    public struct Mathf { public const float Deg2Rad = 0.017453292f; }
    public class ColorUtility { public static bool TryParseHtmlString(string text, out Color color) { color = default(Color); return true; } }
    public static class JsonUtility { public static T FromJson<T>(string json) { return default(T); } }
    public class Component : Object
    {
        public GameObject gameObject { get; private set; }
        public T GetComponent<T>() { return default(T); }
    }
    public class Transform : Component, IEnumerable
    {
        public Vector3 localPosition { get; set; }
        public Vector3 localScale { get; set; }
        public Quaternion localRotation { get; set; }
        public void SetParent(Transform parent, bool worldPositionStays) { }
        public IEnumerator GetEnumerator() { return null; }
    }
    public sealed class GameObject : Object
    {
        public GameObject() { }
        public GameObject(string name) { }
        public GameObject(string name, params Type[] components) { }
        public Transform transform { get; private set; }
        public SceneManagement.Scene scene { get; private set; }
        public static GameObject Find(string name) { return null; }
        public T GetComponent<T>() { return default(T); }
        public T[] GetComponentsInChildren<T>() { return null; }
        public T AddComponent<T>() where T : Component { return null; }
    }
    public enum FilterMode { Point }
    public enum TextureFormat { RGBA32 }
    public class Texture : Object { public FilterMode filterMode { get; set; } }
    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height) { }
        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear) { }
        public bool Reinitialize(int width, int height) { return true; }
        public void SetPixels(Color[] colors) { }
        public Color[] GetPixels() { return null; }
        public void Apply() { }
    }
    public static class ImageConversion { public static bool LoadImage(this Texture2D texture, byte[] data) { return true; } }
    public sealed class Shader : Object { public static Shader Find(string name) { return null; } }
    public class Material : Object { public Material(Shader shader) { } public Texture mainTexture { get; set; } }
    public sealed class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat { get; set; }
        public Vector3[] vertices { get; set; }
        public Vector3[] normals { get; set; }
        public Vector2[] uv { get; set; }
        public int[] triangles { get; set; }
        public void Clear() { }
    }
    public sealed class MeshFilter : Component { public Mesh sharedMesh { get; set; } }
    public class Renderer : Component { public bool enabled { get; set; } public Material sharedMaterial { get; set; } }
    public class MeshRenderer : Renderer { }
    public sealed class LineRenderer : Renderer
    {
        public bool useWorldSpace { get; set; }
        public float widthMultiplier { get; set; }
        public int positionCount { get; set; }
        public void SetPositions(Vector3[] positions) { }
    }
    public struct LOD { public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) { } }
    public class LODGroup : Component { public void SetLODs(LOD[] lods) { } }
    public sealed class TerrainLayer : Object { public Texture2D diffuseTexture { get; set; } }
    public sealed class TreePrototype { public GameObject prefab { get; set; } }
    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public Color32 color, lightmapColor;
        public int prototypeIndex;
    }
    public sealed class TerrainData : Object
    {
        public int heightmapResolution { get; set; }
        public int alphamapResolution { get; set; }
        public Vector3 size { get; set; }
        public TerrainLayer[] terrainLayers { get; set; }
        public TreePrototype[] treePrototypes { get; set; }
        public TreeInstance[] treeInstances { get; set; }
        public void SetHeights(int xBase, int yBase, float[,] heights) { }
        public void SetAlphamaps(int x, int y, float[,,] map) { }
        public void SetTreeInstances(TreeInstance[] instances, bool snapToHeightmap) { }
    }
    public sealed class Terrain : Component
    {
        public bool allowAutoConnect { get; set; }
        public static GameObject CreateTerrainGameObject(TerrainData data) { return null; }
    }
}

namespace UnityEngine.SceneManagement { public struct Scene { } }

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public abstract class RenderPipelineAsset : Object { public virtual Shader defaultShader { get { return null; } } }
    public sealed class GraphicsSettings : Object { public static RenderPipelineAsset currentRenderPipeline { get { return null; } } }
}

namespace UnityEditor
{
    using UnityEngine;

    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public sealed class AssetDatabase
    {
        public static T LoadAssetAtPath<T>(string path) where T : Object { return null; }
        public static void CreateAsset(Object asset, string path) { }
        public static string GetAssetPath(Object asset) { return null; }
        public static string[] FindAssets(string filter) { return null; }
        public static string GUIDToAssetPath(string guid) { return null; }
        public static void Refresh() { }
        public static void SaveAssets() { }
    }
    public sealed class EditorUtility { public static void SetDirty(Object target) { } }
    public class FileUtil { public static string GetProjectRelativePath(string path) { return null; } }
    public sealed class PrefabUtility
    {
        public static GameObject SaveAsPrefabAsset(GameObject root, string path) { return null; }
        public static Object InstantiatePrefab(Object asset, Transform parent) { return null; }
    }
}

namespace UnityEditor.SceneManagement
{
    public sealed class EditorSceneManager { public static bool MarkSceneDirty(UnityEngine.SceneManagement.Scene scene) { return true; } }
}
