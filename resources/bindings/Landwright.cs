// Landwright's terrain chunks and features for C#, as in Unity and Godot. landwright.h documents each call.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Landwright
{
    public enum Status { Ok, NullPointer, OutOfRange, Outside, BadSource, Internal }

    public sealed class LandwrightException : Exception
    {
        public readonly Status Status;
        public LandwrightException(Status status, string message) : base(message) { Status = status; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Info
    {
        public uint Columns, Rows;
        public double Cell;
        public uint ChunkSize, ChunkColumns, ChunkRows, CoarsestLevel;
        public ulong FeatureCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Chunk { public uint Column, Row, Level; }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vector { public float X, Y, Z; }

    public sealed class Mesh : Chunks.ChunkMesh { }

    public sealed class Changes { public Chunk[] Unload, Load; }

    public sealed class Feature
    {
        public string Pattern, FeatureType, Snapshot;
        public double X, Y, Z, Yaw, Scale;
        public uint Index;
        /// <summary>The same in full, since from edition 2 it may need up to 53 bits.</summary>
        public ulong FullIndex;
    }

    /// <summary>A Heightfield, by the name that suits a program with no engine.</summary>
    public sealed class Terrain : Chunks.Heightfield
    {
        internal Terrain() { }

        public static new Terrain FromHeights(float[] heights, uint columns, uint rows, double cell)
        {
            return (Terrain)Chunks.Heightfield.FromHeights(heights, columns, rows, cell);
        }

        public static new Terrain FromImage(string path, double cell, float black, float white)
        {
            return (Terrain)Chunks.Heightfield.FromImage(path, cell, black, white);
        }

        public static new Terrain FromFunction(Func<double, double, float> height, uint columns, uint rows, double cell)
        {
            return (Terrain)Chunks.Heightfield.FromFunction(height, columns, rows, cell);
        }

        public static new Terrain FromBundle(string path) { return (Terrain)Chunks.Heightfield.FromBundle(path); }

        public new Mesh Mesh(Chunk chunk) { return (Mesh)base.Mesh(chunk); }
    }

    /// <summary>
    /// Terrain and Mesh are also names in UnityEngine and Godot. Beside those, write `using Landwright.Chunks;`
    /// in the place of `using Landwright;`.
    /// </summary>
    namespace Chunks
    {
        public class ChunkMesh { public float[] Positions, Normals; public int[] Indices; }

        /// <summary>A call that fails throws a LandwrightException. Dispose of it when done.</summary>
        public class Heightfield : IDisposable
        {
            IntPtr handle;
            // Kept so that the collector does not take it while the library may still call it.
            Native.HeightFunction function;

            internal Heightfield() { }

            public static string Version { get { return Native.Text(Native.lw_version()); } }

            public static Heightfield FromHeights(float[] heights, uint columns, uint rows, double cell)
            {
                if (heights != null && (ulong)heights.LongLength != (ulong)columns * rows)
                    throw new LandwrightException(Status.OutOfRange, "the heights do not fill the grid");
                Heightfield terrain = new Terrain();
                Check(Native.lw_terrain_from_heights(heights, columns, rows, cell, out terrain.handle));
                return terrain;
            }

            public static Heightfield FromImage(string path, double cell, float black, float white)
            {
                Heightfield terrain = new Terrain();
                Check(Native.lw_terrain_from_image(Native.Bytes(path), cell, black, white, out terrain.handle));
                return terrain;
            }

            public static Heightfield FromFunction(Func<double, double, float> height, uint columns, uint rows, double cell)
            {
                Heightfield terrain = new Terrain();
                // An exception cannot cross into the library, which reports the NaN instead.
                if (height != null)
                    terrain.function = (user, x, z) => { try { return height(x, z); } catch { return float.NaN; } };
                Check(Native.lw_terrain_from_function(terrain.function, IntPtr.Zero, columns, rows, cell, out terrain.handle));
                return terrain;
            }

            public static Heightfield FromBundle(string path)
            {
                Heightfield terrain = new Terrain();
                Check(Native.lw_terrain_from_bundle(Native.Bytes(path), out terrain.handle));
                return terrain;
            }

            public void Dispose()
            {
                Native.lw_terrain_free(handle);
                handle = IntPtr.Zero;
            }

            public Info Info
            {
                get { Info info; Check(Native.lw_terrain_info(handle, out info)); return info; }
            }

            /// <summary>Null off the terrain.</summary>
            public float? Height(double x, double z)
            {
                float height;
                return IsInside(Native.lw_terrain_height(handle, x, z, out height)) ? height : (float?)null;
            }

            /// <summary>Null off the terrain.</summary>
            public Vector? Normal(double x, double z)
            {
                Vector normal;
                return IsInside(Native.lw_terrain_normal(handle, x, z, out normal)) ? normal : (Vector?)null;
            }

            public void SetChunkSize(uint cells) { Check(Native.lw_terrain_set_chunk_size(handle, cells)); }

            public void SetResolution(uint columns) { Check(Native.lw_terrain_set_resolution(handle, columns)); }

            public void SetView(double distance, ulong bytes = 128 << 20)
            {
                Check(Native.lw_terrain_set_view(handle, distance, bytes));
            }

            public Changes MoveViewer(double x, double y, double z)
            {
                Native.Changes lent;
                Check(Native.lw_terrain_move_viewer(handle, x, y, z, out lent));
                return new Changes { Unload = Copied(lent.Unload, lent.UnloadCount), Load = Copied(lent.Load, lent.LoadCount) };
            }

            public ChunkMesh Mesh(Chunk chunk)
            {
                Native.MeshSize size;
                Check(Native.lw_terrain_mesh_size(handle, chunk, out size));
                int floats = 3 * (int)size.Vertices;
                var mesh = new Mesh { Positions = new float[floats], Normals = new float[floats], Indices = new int[(int)size.Indices] };
                Check(Native.lw_terrain_copy_mesh(handle, chunk, size, mesh.Positions, mesh.Normals, mesh.Indices));
                return mesh;
            }

            public Feature Feature(ulong number)
            {
                Native.Feature lent;
                Check(Native.lw_terrain_feature(handle, number, out lent));
                ulong fullIndex;
                Check(Native.lw_terrain_feature_index(handle, number, out fullIndex));
                return new Feature
                {
                    Pattern = Native.Text(lent.Pattern), FeatureType = Native.Text(lent.FeatureType), Snapshot = Native.Text(lent.Snapshot),
                    X = lent.X, Y = lent.Y, Z = lent.Z, Yaw = lent.Yaw, Scale = lent.Scale, Index = lent.Index,
                    FullIndex = fullIndex,
                };
            }

            static Chunk[] Copied(IntPtr first, UIntPtr count)
            {
                var chunks = new Chunk[(int)count];
                for (int i = 0; i < chunks.Length; i++)
                    chunks[i] = Marshal.PtrToStructure<Chunk>(first + i * Marshal.SizeOf<Chunk>());
                return chunks;
            }

            static bool IsInside(Status status)
            {
                if (status != Status.Outside) Check(status);
                return status == Status.Ok;
            }

            static void Check(Status status)
            {
                if (status != Status.Ok) throw new LandwrightException(status, Native.Text(Native.lw_last_error()));
            }
        }
    }

    static class Native
    {
        const string Library = "landwright";
        const CallingConvention C = CallingConvention.Cdecl;

        [UnmanagedFunctionPointer(C)]
        public delegate float HeightFunction(IntPtr user, double x, double z);

        [StructLayout(LayoutKind.Sequential)]
        public struct Changes { public IntPtr Unload; public UIntPtr UnloadCount; public IntPtr Load; public UIntPtr LoadCount; }

        [StructLayout(LayoutKind.Sequential)]
        public struct MeshSize { public UIntPtr Vertices, Indices; }

        [StructLayout(LayoutKind.Sequential)]
        public struct Feature { public IntPtr Pattern, FeatureType, Snapshot; public double X, Y, Z, Yaw, Scale; public uint Index; }

        public static byte[] Bytes(string text) { return text == null ? null : Encoding.UTF8.GetBytes(text + "\0"); }

        public static string Text(IntPtr start)
        {
            if (start == IntPtr.Zero) return null;
            int length = 0;
            while (Marshal.ReadByte(start, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(start, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr lw_version();
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr lw_last_error();
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_from_heights(float[] heights, uint columns, uint rows, double cell, out IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_from_image(byte[] path, double cell, float black, float white, out IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_from_function(HeightFunction height, IntPtr user, uint columns, uint rows, double cell, out IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_from_bundle(byte[] path, out IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern void lw_terrain_free(IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_info(IntPtr terrain, out Info info);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_height(IntPtr terrain, double x, double z, out float height);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_normal(IntPtr terrain, double x, double z, out Vector normal);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_set_chunk_size(IntPtr terrain, uint cells);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_set_resolution(IntPtr terrain, uint columns);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_set_view(IntPtr terrain, double distance, ulong bytes);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_move_viewer(IntPtr terrain, double x, double y, double z, out Changes changes);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_mesh_size(IntPtr terrain, Chunk chunk, out MeshSize size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_copy_mesh(IntPtr terrain, Chunk chunk, MeshSize room, [Out] float[] positions, [Out] float[] normals, [Out] int[] indices);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_feature(IntPtr terrain, ulong number, out Feature feature);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_feature_index(IntPtr terrain, ulong number, out ulong index);
    }
}
