// Builds a Landwright bundle's scene in Unity 2021.3 or later, from Tools > Landwright.
//
// Run again, it updates its own objects by their ids, and leaves all others alone. A feature whose `prefab` property
// is the path or the name of a prefab shows that prefab. Authored glTF needs a package that imports it, such as glTFast.
#if UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace LandwrightImport.Region_REGION_NAME
{
    [Serializable] public class Piece { public string ending; public int column, row, columns, rows; }
    [Serializable] public class Layer { public string id, color; }
    [Serializable] public class Thing { public string model; public float[] stands; }
    [Serializable] public class Place { public string id, prefab, model; public float[] stand; public Thing[] things; }
    [Serializable] public class Spline { public string id; public float[] points, widths; }

    [Serializable]
    public class Layout
    {
        public string region;
        public float spacing, height_min, height_max;
        public int rows;
        public Piece[] pieces;
        public Layer[] materials;
        public Place[] places, scatter;
        public Spline[] splines;
    }

    public sealed class Importer
    {
        // Numbers for each instance: east, up, south, yaw, and the model's scale along its X, Y and Z.
        const int Stand = 7;
        const string ModelName = "Landwright model";
        // What is made is kept outside the bundle, which each export replaces.
        const string Made = "Assets/Landwright/REGION_NAME";

        readonly string folder;
        readonly Layout layout;
        readonly Transform root;
        readonly Dictionary<string, Transform> earlier = new Dictionary<string, Transform>();
        readonly Dictionary<string, GameObject> models = new Dictionary<string, GameObject>();

        [MenuItem("Tools/Landwright/Import REGION_NAME")]
        static void Import() { new Importer(Path.GetDirectoryName(OwnPath())).Run(); }

        static string OwnPath([CallerFilePath] string path = "") { return Path.GetFullPath(path); }

        Importer(string folder)
        {
            this.folder = folder;
            layout = JsonUtility.FromJson<Layout>(File.ReadAllText(Path.Combine(folder, "scene.json")));
            string name = "Landwright " + layout.region;
            GameObject found = GameObject.Find(name);
            root = (found != null ? found : new GameObject(name)).transform;
            // A copy that the user has made has a space in its name.
            foreach (Transform child in root)
                if (child.name.StartsWith(layout.region + ".", StringComparison.Ordinal) && !child.name.Contains(" "))
                    earlier[child.name] = child;
        }

        void Run()
        {
            Directory.CreateDirectory(Made);
            AssetDatabase.Refresh();
            foreach (Piece piece in layout.pieces) BuildTerrain(piece);
            foreach (Place place in layout.places) BuildPlace(place);
            foreach (Spline spline in layout.splines) BuildSpline(spline);
            foreach (Transform gone in earlier.Values)
            {
                foreach (Transform child in Children(gone).Where(child => child.name != ModelName)) child.SetParent(root, true);
                Object.DestroyImmediate(gone.gameObject);
            }
            AssetDatabase.SaveAssets();
            UnityEditor.SceneManagement.EditorSceneManager.MarkSceneDirty(root.gameObject.scene);
        }

        static Transform[] Children(Transform parent) { return parent.Cast<Transform>().ToArray(); }

        Transform Own(string id, Func<GameObject> make)
        {
            Transform found;
            if (earlier.TryGetValue(id, out found)) { earlier.Remove(id); return found; }
            GameObject made = make();
            made.name = id;
            made.transform.SetParent(root, false);
            return made.transform;
        }

        static T Asset<T>(string name, Func<T> make) where T : Object
        {
            string path = Made + "/" + name;
            T asset = AssetDatabase.LoadAssetAtPath<T>(path);
            if (asset == null) AssetDatabase.CreateAsset(asset = make(), path);
            EditorUtility.SetDirty(asset);
            return asset;
        }

        // Unity's Z runs north, from the south edge.
        Vector3 Position(float[] numbers, int first)
        {
            return new Vector3(numbers[first], numbers[first + 1], (layout.rows - 1) * layout.spacing - numbers[first + 2]);
        }

        static Texture2D Swatches(Texture2D texture, IList<Color> colors)
        {
            texture.Reinitialize(colors.Count, 1);
            texture.filterMode = FilterMode.Point;
            texture.SetPixels(colors.ToArray());
            texture.Apply();
            return texture;
        }

        // One that the user has dressed is kept.
        static TerrainLayer LayerOf(Layer layer)
        {
            Color color;
            ColorUtility.TryParseHtmlString(layer.color, out color);
            color.a = 0; // The alpha is the smoothness.
            Func<Texture2D> flat = () => Swatches(new Texture2D(1, 1), new[] { color });
            return Asset(layer.id + ".terrainlayer", () => new TerrainLayer { diffuseTexture = Asset(layer.id + "_flat.asset", flat) });
        }

        void BuildTerrain(Piece piece)
        {
            int side = piece.columns;
            float width = (side - 1) * layout.spacing;
            TerrainData data = Asset("terrain" + piece.ending + ".asset", () => new TerrainData());
            data.heightmapResolution = side;
            data.size = new Vector3(width, layout.height_max - layout.height_min, width);
            byte[] steps = File.ReadAllBytes(Path.Combine(folder, "height" + piece.ending + ".raw"));
            var heights = new float[side, side];
            for (int sample = 0; sample < side * side; sample++)
                heights[sample / side, sample % side] = BitConverter.ToUInt16(steps, 2 * sample) / 65535f;
            data.SetHeights(0, 0, heights);

            data.terrainLayers = layout.materials.Select(LayerOf).ToArray();
            data.alphamapResolution = side - 1;
            data.SetAlphamaps(0, 0, Weights(piece));

            Transform terrain = Own(layout.region + ".terrain:" + piece.ending, () => Terrain.CreateTerrainGameObject(data));
            var southWest = new[] { piece.column * layout.spacing, layout.height_min, (piece.row + side - 1) * layout.spacing };
            terrain.localPosition = Position(southWest, 0);
            terrain.GetComponent<Terrain>().allowAutoConnect = true;
            Plant(data, terrain.localPosition);
        }

        float[,,] Weights(Piece piece)
        {
            int side = piece.columns - 1;
            var weights = new float[side, side, layout.materials.Length];
            var picture = new Texture2D(1, 1, TextureFormat.RGBA32, false, true);
            for (int first = 0; first < layout.materials.Length; first += 4)
            {
                picture.LoadImage(File.ReadAllBytes(Path.Combine(folder, "layers_" + first / 4 + piece.ending + ".png")));
                Color[] pixels = picture.GetPixels(); // from the bottom row, which is the south one
                for (int layer = first; layer < Math.Min(first + 4, layout.materials.Length); layer++)
                    for (int pixel = 0; pixel < pixels.Length; pixel++)
                        weights[pixel / side, pixel % side, layer] = pixels[pixel][layer - first];
            }
            Object.DestroyImmediate(picture);
            return weights;
        }

        // Replaces the trees of its own prototypes, and keeps those that the user has painted.
        void Plant(TerrainData data, Vector3 corner)
        {
            List<TreePrototype> prototypes = data.treePrototypes.ToList();
            Func<TreePrototype, bool> isOwn = one => AssetDatabase.GetAssetPath(one.prefab).StartsWith(Made + "/scatter_", StringComparison.Ordinal);
            List<TreeInstance> trees = data.treeInstances.Where(tree => !isOwn(prototypes[tree.prototypeIndex])).ToList();
            foreach (Place crowd in layout.scatter)
                foreach (Thing thing in crowd.things)
                {
                    GameObject prefab = TreeOf(crowd, thing);
                    if (prototypes.All(one => one.prefab != prefab)) prototypes.Add(new TreePrototype { prefab = prefab });
                    int prototype = prototypes.FindIndex(one => one.prefab == prefab);
                    for (int first = 0; first < thing.stands.Length; first += Stand)
                    {
                        Vector3 offset = Position(thing.stands, first) - corner;
                        var share = new Vector3(offset.x / data.size.x, 0, offset.z / data.size.z);
                        if (share.x < 0 || share.x >= 1 || share.z < 0 || share.z >= 1) continue;
                        trees.Add(new TreeInstance
                        {
                            prototypeIndex = prototype,
                            position = share,
                            rotation = thing.stands[first + 3] * Mathf.Deg2Rad,
                            widthScale = thing.stands[first + 4],
                            heightScale = thing.stands[first + 5],
                            color = Color.white,
                            lightmapColor = Color.white,
                        });
                    }
                }
            data.treePrototypes = prototypes.ToArray();
            data.SetTreeInstances(trees.ToArray(), true);
        }

        // A terrain turns a tree only if it has a LOD group.
        GameObject TreeOf(Place crowd, Thing thing)
        {
            string path = Made + "/scatter_" + crowd.id + "_" + Path.GetFileNameWithoutExtension(thing.model) + ".prefab";
            if (models.ContainsKey(path)) return models[path];
            GameObject tree = Object.Instantiate(OwnModel(crowd) ?? Procedural(thing.model));
            if (tree.GetComponent<LODGroup>() == null)
                tree.AddComponent<LODGroup>().SetLODs(new[] { new LOD(0.004f, tree.GetComponentsInChildren<Renderer>()) });
            return models[path] = Saved(tree, path);
        }

        static GameObject Saved(GameObject made, string path)
        {
            GameObject prefab = PrefabUtility.SaveAsPrefabAsset(made, path);
            Object.DestroyImmediate(made);
            return prefab;
        }

        // The project's prefab or the designer's glTF, or null if the place has neither.
        GameObject OwnModel(Place place)
        {
            string key = place.prefab + "|" + place.model;
            if (models.ContainsKey(key)) return models[key];
            var paths = new List<string>();
            if (place.prefab != "")
            {
                IEnumerable<string> prefabs = AssetDatabase.FindAssets("t:Prefab").Select(guid => AssetDatabase.GUIDToAssetPath(guid));
                paths.AddRange(prefabs.Where(path => path == place.prefab || Path.GetFileNameWithoutExtension(path) == place.prefab));
            }
            if (place.model != "")
                paths.Add(FileUtil.GetProjectRelativePath(Path.GetFullPath(Path.Combine(folder, place.model)).Replace('\\', '/')));
            return models[key] = paths.Select(path => AssetDatabase.LoadAssetAtPath<GameObject>(path)).FirstOrDefault(one => one != null);
        }

        // Landwright's own files hold one list of corners, each of nine floats: a position, a normal and a linear colour.
        GameObject Procedural(string file)
        {
            if (models.ContainsKey(file)) return models[file];
            byte[] bytes = File.ReadAllBytes(Path.Combine(folder, file));
            int start = 20 + BitConverter.ToInt32(bytes, 12) + 8;
            int count = (bytes.Length - start) / 36;
            Func<int, int, Vector3> read = (corner, part) =>
            {
                int at = start + 36 * corner + 12 * part;
                return new Vector3(BitConverter.ToSingle(bytes, at), BitConverter.ToSingle(bytes, at + 4), BitConverter.ToSingle(bytes, at + 8));
            };
            // Mirroring X makes it left-handed, and reverses each triangle.
            Func<int, Vector3[]> mirrored = part => Enumerable.Range(0, count).Select(corner => Vector3.Scale(read(corner, part), new Vector3(-1, 1, 1))).ToArray();
            Vector3[] colors = Enumerable.Range(0, count).Select(corner => read(corner, 2)).ToArray();
            List<Vector3> palette = colors.Distinct().ToList();

            string name = Path.GetFileNameWithoutExtension(file);
            Mesh mesh = Asset(name + "_mesh.asset", () => new Mesh());
            mesh.Clear();
            mesh.indexFormat = IndexFormat.UInt32;
            mesh.vertices = mirrored(0);
            mesh.normals = mirrored(1);
            mesh.uv = colors.Select(color => new Vector2((palette.IndexOf(color) + 0.5f) / palette.Count, 0.5f)).ToArray();
            mesh.triangles = Enumerable.Range(0, count).Reverse().ToArray();

            RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
            Material material = Asset(name + ".mat", () => new Material(pipeline != null ? pipeline.defaultShader : Shader.Find("Standard")));
            Texture2D swatches = Asset(name + "_colors.asset", () => new Texture2D(1, 1, TextureFormat.RGBA32, false, false));
            material.mainTexture = Swatches(swatches, palette.Select(color => new Color(color.x, color.y, color.z).gamma).ToList());
            var made = new GameObject(name);
            made.AddComponent<MeshFilter>().sharedMesh = mesh;
            made.AddComponent<MeshRenderer>().sharedMaterial = material;
            return models[file] = Saved(made, Made + "/" + name + ".prefab");
        }

        void Pose(Transform transform, float[] numbers, int first)
        {
            transform.localPosition = Position(numbers, first);
            transform.localRotation = Quaternion.Euler(0, numbers[first + 3], 0);
            transform.localScale = new Vector3(numbers[first + 4], numbers[first + 5], numbers[first + 6]);
        }

        void Show(Transform parent, GameObject prefab, float[] numbers, int first)
        {
            var model = (GameObject)PrefabUtility.InstantiatePrefab(prefab, root);
            model.name = ModelName;
            Pose(model.transform, numbers, first);
            model.transform.SetParent(parent, true);
        }

        void BuildPlace(Place place)
        {
            Transform parent = Own(place.id, () => new GameObject());
            Pose(parent, place.stand, 0);
            foreach (Transform child in Children(parent).Where(child => child.name == ModelName)) Object.DestroyImmediate(child.gameObject);
            GameObject own = OwnModel(place);
            if (own != null) { Show(parent, own, place.stand, 0); return; }
            foreach (Thing thing in place.things)
                for (int first = 0; first < thing.stands.Length; first += Stand)
                    Show(parent, Procedural(thing.model), thing.stands, first);
        }

        // The line is not drawn. It holds the points for the project's own tools.
        void BuildSpline(Spline spline)
        {
            LineRenderer line = Own(spline.id, () => new GameObject("", typeof(LineRenderer))).GetComponent<LineRenderer>();
            line.enabled = false;
            line.useWorldSpace = false;
            line.widthMultiplier = spline.widths.Average();
            line.positionCount = spline.widths.Length;
            line.SetPositions(Enumerable.Range(0, spline.widths.Length).Select(point => Position(spline.points, 3 * point)).ToArray());
        }
    }
}
#endif
