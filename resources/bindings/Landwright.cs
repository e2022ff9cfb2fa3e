// Landwright's worlds and terrain chunks for C#, as in Unity and Godot. landwright.h documents each call.

using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using static Landwright.Native;

namespace Landwright
{
    public sealed class LandwrightException : Exception
    {
        public readonly Status Status;
        /// <summary>Those of a compile that failed.</summary>
        public Worlds.Diagnostic[] Diagnostics { get; internal set; } = new Worlds.Diagnostic[0];
        public LandwrightException(Status status, string message) : base(message) { Status = status; }
    }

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
            internal IntPtr handle;
            // Keeps the height function from the collector, for as long as the library may call it.
            GCHandle function;

            internal Heightfield() { }

            public static string Version { get { return Native.Text(Native.lw_version()); } }

            public static Heightfield FromHeights(float[] heights, uint columns, uint rows, double cell)
            {
                CheckFills(heights, columns, rows);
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
                terrain.function = GCHandle.Alloc(height);
                var call = height == null ? null : Native.HeightCallback;
                var status = Native.lw_terrain_from_function(call, GCHandle.ToIntPtr(terrain.function), columns, rows, cell, out terrain.handle);
                if (status != Status.Ok) terrain.function.Free();
                Check(status);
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
                if (function.IsAllocated) function.Free();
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
                Native.LwChanges lent;
                Check(Native.lw_terrain_move_viewer(handle, x, y, z, out lent));
                return new Changes { Unload = Copied(lent.Unload, lent.UnloadCount), Load = Copied(lent.Load, lent.LoadCount) };
            }

            public ChunkMesh Mesh(Chunk chunk)
            {
                Native.LwMeshSize size;
                Check(Native.lw_terrain_mesh_size(handle, chunk, out size));
                int floats = 3 * (int)size.Vertices;
                var mesh = new Mesh { Positions = new float[floats], Normals = new float[floats], Indices = new int[(int)size.Indices] };
                Check(Native.lw_terrain_copy_mesh(handle, chunk, size, mesh.Positions, mesh.Normals, mesh.Indices));
                return mesh;
            }

            public Feature Feature(ulong number)
            {
                Native.LwFeature lent;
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
        }
    }

    namespace Worlds
    {
        /// <summary>The description of a kind of world. Dispose of it when done.</summary>
        public sealed class Region : IDisposable
        {
            IntPtr handle;

            Region() { }

            public static Region Open(string path)
            {
                var region = new Region();
                Check(lw_region_open(Bytes(path), out region.handle));
                return region;
            }

            public static Region Sample(string name)
            {
                var region = new Region();
                Check(lw_region_sample(Bytes(name), out region.handle));
                return region;
            }

            public static Region FromText(string text)
            {
                var region = new Region();
                Check(lw_region_from_text(Bytes(text), out region.handle));
                return region;
            }

            public static Region FromHeights(float[] heights, uint columns, uint rows, double cell)
            {
                CheckFills(heights, columns, rows);
                var region = new Region();
                Check(lw_region_from_heights(heights, columns, rows, cell, out region.handle));
                return region;
            }

            public void Dispose()
            {
                lw_region_free(handle);
                handle = IntPtr.Zero;
            }

            public void AddFile(string path, byte[] contents)
            {
                if (contents == null) throw new LandwrightException(Status.NullPointer, "`contents` is null");
                Check(lw_region_add_file(handle, Bytes(path), contents, (UIntPtr)contents.Length));
            }

            public void Set(string key, string value) { Check(lw_region_set(handle, Bytes(key), Bytes(value))); }

            public void SetGenome(ulong genome) { Check(lw_region_set_genome(handle, genome)); }

            /// <summary>`progress` hears each stage's name, and cancels by returning false or by throwing.</summary>
            public World Compile(uint threads = 0, Func<string, bool> progress = null)
            {
                var listener = new Listener { Progress = progress };
                var user = GCHandle.Alloc(listener);
                IntPtr world;
                var status = lw_world_compile(handle, threads, ProgressCallback, GCHandle.ToIntPtr(user), out world);
                user.Free();
                if (listener.Thrown != null) listener.Thrown.Throw();
                var diagnostics = Array.ConvertAll(List<LwDiagnostic>(lw_last_diagnostics), raw => new Diagnostic(raw));
                if (status != Status.Ok) throw new LandwrightException(status, Text(lw_last_error())) { Diagnostics = diagnostics };
                return new World(world, diagnostics);
            }
        }

        /// <summary>A compiled region. A question about a position off the map gives null. Dispose of it when done.</summary>
        public sealed class World : IDisposable
        {
            IntPtr handle;
            public readonly Diagnostic[] Diagnostics;

            internal World(IntPtr handle, Diagnostic[] diagnostics)
            {
                this.handle = handle;
                Diagnostics = diagnostics;
            }

            public void Dispose()
            {
                lw_world_free(handle);
                handle = IntPtr.Zero;
            }

            public WorldInfo Info()
            {
                LwWorldInfo raw;
                Check(lw_world_info(handle, out raw));
                return new WorldInfo(raw);
            }

            public Expectation[] Expectations()
            {
                var found = List((LwExpectation[] items, UIntPtr room, out UIntPtr count) => lw_world_expectations(handle, items, room, out count));
                return Array.ConvertAll(found, raw => new Expectation(raw));
            }

            public float? Height(double x, double z)
            {
                float height;
                return IsInside(lw_world_height(handle, x, z, out height)) ? height : (float?)null;
            }

            public float[] Heights(double west, double north, double spacing, uint columns, uint rows)
            {
                var heights = new float[(long)columns * rows];
                Check(lw_world_heights(handle, west, north, spacing, columns, rows, heights, (UIntPtr)heights.Length));
                return heights;
            }

            public Ground Ground(double x, double z)
            {
                LwGround raw;
                return IsInside(lw_world_ground(handle, x, z, out raw)) ? new Ground(raw) : null;
            }

            public float? Field(string name, double x, double z)
            {
                float value;
                return IsInside(lw_world_field(handle, Bytes(name), x, z, out value)) ? value : (float?)null;
            }

            public TraitValue Trait(string name, double x, double z)
            {
                LwTraitValue raw;
                return IsInside(lw_world_trait(handle, Bytes(name), x, z, out raw)) ? new TraitValue(raw) : null;
            }

            public Place[] Find(string name = "")
            {
                return Places((LwPlace[] items, UIntPtr room, out UIntPtr count) => lw_world_find(handle, Bytes(name), items, room, out count));
            }

            public Place[] Near(double x, double z, double radius)
            {
                return Places((LwPlace[] items, UIntPtr room, out UIntPtr count) => lw_world_near(handle, x, z, radius, items, room, out count));
            }

            public Waypoint[] WayByRoad(double fromX, double fromZ, double toX, double toZ, double reach)
            {
                return Way((LwWaypoint[] items, UIntPtr room, out UIntPtr count) =>
                    lw_world_way_by_road(handle, fromX, fromZ, toX, toZ, reach, items, room, out count));
            }

            public Waypoint[] WayOverland(double fromX, double fromZ, double toX, double toZ, double maxSlope)
            {
                return Way((LwWaypoint[] items, UIntPtr room, out UIntPtr count) =>
                    lw_world_way_overland(handle, fromX, fromZ, toX, toZ, maxSlope, items, room, out count));
            }

            public Board Board()
            {
                LwBoard raw;
                Check(lw_world_board(handle, out raw));
                return new Board(raw);
            }

            public Tile[] Tiles()
            {
                var found = List((LwTile[] items, UIntPtr room, out UIntPtr count) => lw_world_tiles(handle, items, room, out count));
                return Array.ConvertAll(found, raw => new Tile(raw));
            }

            public Tile TileAt(double x, double z)
            {
                LwTile raw;
                return IsInside(lw_world_tile_at(handle, x, z, out raw)) ? new Tile(raw) : null;
            }

            public Chunks.Heightfield Terrain(double spacing)
            {
                Chunks.Heightfield terrain = new Terrain();
                Check(lw_terrain_from_world(handle, spacing, out terrain.handle));
                return terrain;
            }

            public Place[] PlacesInChunk(Chunks.Heightfield terrain, Chunk chunk)
            {
                var theirs = terrain == null ? IntPtr.Zero : terrain.handle;
                return Places((LwPlace[] items, UIntPtr room, out UIntPtr count) => lw_world_places_in_chunk(handle, theirs, chunk, items, room, out count));
            }

            /// <summary>Rows of RGBA bytes, from the top.</summary>
            public byte[] Sprite(string id, uint size = 64)
            {
                var pixels = new byte[4L * size * size];
                Check(lw_world_sprite(handle, Bytes(id), size, pixels, (UIntPtr)pixels.Length));
                return pixels;
            }

            public Grade Grade()
            {
                LwGrade raw;
                Check(lw_world_grade(handle, out raw));
                return new Grade(raw);
            }

            public Axis[] Axes()
            {
                var found = List((LwAxis[] items, UIntPtr room, out UIntPtr count) => lw_world_axes(handle, items, room, out count));
                return Array.ConvertAll(found, raw => new Axis(raw));
            }

            static Place[] Places(Lister<LwPlace> call) { return Array.ConvertAll(List(call), raw => new Place(raw)); }

            static Waypoint[] Way(Lister<LwWaypoint> call) { return Array.ConvertAll(List(call), raw => new Waypoint(raw)); }
        }
    }

    static partial class Native
    {
        const string Library = "landwright";
        const CallingConvention C = CallingConvention.Cdecl;
        // A list is asked for again if it is longer than this.
        const int FirstRoom = 256;

        // IL2CPP lets C call only static methods that have an attribute of this name, in any namespace.
        [AttributeUsage(AttributeTargets.Method)]
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type signature) { }
        }

        public sealed class Listener
        {
            public Func<string, bool> Progress;
            public ExceptionDispatchInfo Thrown;
        }

        public static readonly LwHeightFunction HeightCallback = CallHeight;
        public static readonly LwProgressFunction ProgressCallback = CallProgress;

        // An exception cannot cross into the library, which reports the NaN instead.
        [MonoPInvokeCallback(typeof(LwHeightFunction))]
        static float CallHeight(IntPtr user, double x, double z)
        {
            try { return ((Func<double, double, float>)GCHandle.FromIntPtr(user).Target)(x, z); }
            catch { return float.NaN; }
        }

        [MonoPInvokeCallback(typeof(LwProgressFunction))]
        static uint CallProgress(IntPtr user, IntPtr stage)
        {
            var listener = (Listener)GCHandle.FromIntPtr(user).Target;
            try { return listener.Progress == null || listener.Progress(Text(stage)) ? 1u : 0u; }
            catch (Exception error)
            {
                listener.Thrown = ExceptionDispatchInfo.Capture(error);
                return 0;
            }
        }

        public delegate Status Lister<T>(T[] items, UIntPtr room, out UIntPtr count);

        public static T[] List<T>(Lister<T> call)
        {
            var items = new T[FirstRoom];
            UIntPtr count;
            Check(call(items, (UIntPtr)FirstRoom, out count));
            Array.Resize(ref items, (int)count);
            if (items.Length > FirstRoom) Check(call(items, count, out count));
            return items;
        }

        public static bool IsInside(Status status)
        {
            if (status != Status.Outside) Check(status);
            return status == Status.Ok;
        }

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new LandwrightException(status, Text(lw_last_error()));
        }

        public static void CheckFills(float[] heights, uint columns, uint rows)
        {
            if (heights != null && (ulong)heights.LongLength != (ulong)columns * rows)
                throw new LandwrightException(Status.OutOfRange, "the heights do not fill the grid");
        }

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
    }
}

// BEGIN GENERATED
// Written by resources/bindings/generate from landwright.h, which documents each item.
namespace Landwright
{
    public enum Status
    {
        Ok = 0,
        NullPointer = 1,
        OutOfRange = 2,
        Outside = 3,
        BadSource = 4,
        Internal = 5,
        NotFound = 6,
        Cancelled = 7,
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Info
    {
        public uint Columns;
        public uint Rows;
        public double Cell;
        public uint ChunkSize;
        public uint ChunkColumns;
        public uint ChunkRows;
        public uint CoarsestLevel;
        public ulong FeatureCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vector
    {
        public float X;
        public float Y;
        public float Z;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Chunk
    {
        public uint Column;
        public uint Row;
        public uint Level;
    }

    namespace Worlds
    {
        public sealed class Board
        {
            public readonly double TileWidth;
            public readonly uint Columns;
            public readonly uint Rows;
            public readonly bool IsHex;

            internal Board(Native.LwBoard raw)
            {
                TileWidth = raw.TileWidth;
                Columns = raw.Columns;
                Rows = raw.Rows;
                IsHex = raw.IsHex != 0;
            }
        }

        public sealed class Tile
        {
            public readonly string Biome;
            public readonly double X;
            public readonly double Y;
            public readonly double Z;
            public readonly uint Column;
            public readonly uint Row;
            public readonly uint Cost;
            public readonly uint RiverSides;
            public readonly uint RouteSides;
            public readonly bool IsPassable;

            internal Tile(Native.LwTile raw)
            {
                Biome = Native.Text(raw.Biome);
                X = raw.X;
                Y = raw.Y;
                Z = raw.Z;
                Column = raw.Column;
                Row = raw.Row;
                Cost = raw.Cost;
                RiverSides = raw.RiverSides;
                RouteSides = raw.RouteSides;
                IsPassable = raw.IsPassable != 0;
            }
        }

        public sealed class Diagnostic
        {
            public readonly string Severity;
            public readonly string File;
            public readonly string Message;
            public readonly string Hint;
            public readonly uint Line;
            public readonly uint Column;

            internal Diagnostic(Native.LwDiagnostic raw)
            {
                Severity = Native.Text(raw.Severity);
                File = Native.Text(raw.File);
                Message = Native.Text(raw.Message);
                Hint = Native.Text(raw.Hint);
                Line = raw.Line;
                Column = raw.Column;
            }
        }

        public sealed class Ground
        {
            public readonly string Biome;
            public readonly string Material;
            public readonly Vector Normal;
            public readonly float Height;
            public readonly float WaterDepth;
            public readonly uint Cost;

            internal Ground(Native.LwGround raw)
            {
                Biome = Native.Text(raw.Biome);
                Material = Native.Text(raw.Material);
                Normal = raw.Normal;
                Height = raw.Height;
                WaterDepth = raw.WaterDepth;
                Cost = raw.Cost;
            }
        }

        public sealed class TraitValue
        {
            public readonly string Text;
            public readonly float Number;

            internal TraitValue(Native.LwTraitValue raw)
            {
                Text = Native.Text(raw.Text);
                Number = raw.Number;
            }
        }

        public sealed class Place
        {
            public readonly string Address;
            public readonly string Id;
            public readonly string Kind;
            public readonly string Sprite;
            public readonly string Parent;
            public readonly string Properties;
            public readonly ulong Index;
            public readonly double X;
            public readonly double Y;
            public readonly double Z;
            public readonly double Yaw;
            public readonly double Scale;
            public readonly double Radius;
            public readonly double Width;
            public readonly double Depth;
            public readonly bool IsAnchor;

            internal Place(Native.LwPlace raw)
            {
                Address = Native.Text(raw.Address);
                Id = Native.Text(raw.Id);
                Kind = Native.Text(raw.Kind);
                Sprite = Native.Text(raw.Sprite);
                Parent = Native.Text(raw.Parent);
                Properties = Native.Text(raw.Properties);
                Index = raw.Index;
                X = raw.X;
                Y = raw.Y;
                Z = raw.Z;
                Yaw = raw.Yaw;
                Scale = raw.Scale;
                Radius = raw.Radius;
                Width = raw.Width;
                Depth = raw.Depth;
                IsAnchor = raw.IsAnchor != 0;
            }
        }

        public sealed class Waypoint
        {
            public readonly double X;
            public readonly double Y;
            public readonly double Z;
            public readonly double Distance;

            internal Waypoint(Native.LwWaypoint raw)
            {
                X = raw.X;
                Y = raw.Y;
                Z = raw.Z;
                Distance = raw.Distance;
            }
        }

        public sealed class WorldInfo
        {
            public readonly string Name;
            public readonly string Fingerprint;
            public readonly double Width;
            public readonly double Depth;
            public readonly bool Passes;

            internal WorldInfo(Native.LwWorldInfo raw)
            {
                Name = Native.Text(raw.Name);
                Fingerprint = Native.Text(raw.Fingerprint);
                Width = raw.Width;
                Depth = raw.Depth;
                Passes = raw.Passes != 0;
            }
        }

        public sealed class Expectation
        {
            public readonly string Text;
            public readonly string Failure;
            public readonly double Actual;
            public readonly bool Passed;

            internal Expectation(Native.LwExpectation raw)
            {
                Text = Native.Text(raw.Text);
                Failure = Native.Text(raw.Failure);
                Actual = raw.Actual;
                Passed = raw.Passed != 0;
            }
        }

        public sealed class Grade
        {
            public readonly string Verdict;
            public readonly double Score;

            internal Grade(Native.LwGrade raw)
            {
                Verdict = Native.Text(raw.Verdict);
                Score = raw.Score;
            }
        }

        public sealed class Axis
        {
            public readonly string Name;
            public readonly string Hint;
            public readonly double Score;
            public readonly bool Counts;

            internal Axis(Native.LwAxis raw)
            {
                Name = Native.Text(raw.Name);
                Hint = Native.Text(raw.Hint);
                Score = raw.Score;
                Counts = raw.Counts != 0;
            }
        }
    }

    static partial class Native
    {
        [StructLayout(LayoutKind.Sequential)]
        public struct LwBoard
        {
            public double TileWidth;
            public uint Columns;
            public uint Rows;
            public uint IsHex;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwTile
        {
            public IntPtr Biome;
            public double X;
            public double Y;
            public double Z;
            public uint Column;
            public uint Row;
            public uint Cost;
            public uint RiverSides;
            public uint RouteSides;
            public uint IsPassable;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwChanges
        {
            public IntPtr Unload;
            public UIntPtr UnloadCount;
            public IntPtr Load;
            public UIntPtr LoadCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwMeshSize
        {
            public UIntPtr Vertices;
            public UIntPtr Indices;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwDiagnostic
        {
            public IntPtr Severity;
            public IntPtr File;
            public IntPtr Message;
            public IntPtr Hint;
            public uint Line;
            public uint Column;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwFeature
        {
            public IntPtr Pattern;
            public IntPtr FeatureType;
            public IntPtr Snapshot;
            public double X;
            public double Y;
            public double Z;
            public double Yaw;
            public double Scale;
            public uint Index;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwGround
        {
            public IntPtr Biome;
            public IntPtr Material;
            public Vector Normal;
            public float Height;
            public float WaterDepth;
            public uint Cost;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwTraitValue
        {
            public IntPtr Text;
            public float Number;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwPlace
        {
            public IntPtr Address;
            public IntPtr Id;
            public IntPtr Kind;
            public IntPtr Sprite;
            public IntPtr Parent;
            public IntPtr Properties;
            public ulong Index;
            public double X;
            public double Y;
            public double Z;
            public double Yaw;
            public double Scale;
            public double Radius;
            public double Width;
            public double Depth;
            public uint IsAnchor;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwWaypoint
        {
            public double X;
            public double Y;
            public double Z;
            public double Distance;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwWorldInfo
        {
            public IntPtr Name;
            public IntPtr Fingerprint;
            public double Width;
            public double Depth;
            public uint Passes;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwExpectation
        {
            public IntPtr Text;
            public IntPtr Failure;
            public double Actual;
            public uint Passed;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwGrade
        {
            public IntPtr Verdict;
            public double Score;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LwAxis
        {
            public IntPtr Name;
            public IntPtr Hint;
            public double Score;
            public uint Counts;
        }

        [UnmanagedFunctionPointer(C)]
        public delegate uint LwProgressFunction(IntPtr user, IntPtr stage);
        [UnmanagedFunctionPointer(C)]
        public delegate float LwHeightFunction(IntPtr user, double x, double z);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_info(IntPtr terrain, out Info info);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_height(IntPtr terrain, double x, double z, out float height);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_normal(IntPtr terrain, double x, double z, out Vector normal);
        [DllImport(Library, CallingConvention = C)]
        public static extern void lw_terrain_free(IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_board(IntPtr world, out LwBoard board);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_tiles(IntPtr world, [Out] LwTile[] items, UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_tile_at(IntPtr world, double x, double z, out LwTile tile);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_set_chunk_size(IntPtr terrain, uint cells);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_set_resolution(IntPtr terrain, uint columns);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_set_view(IntPtr terrain, double distance, ulong bytes);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_move_viewer(IntPtr terrain, double x, double y, double z, out LwChanges changes);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_mesh_size(IntPtr terrain, Chunk chunk, out LwMeshSize size);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_copy_mesh(IntPtr terrain, Chunk chunk, LwMeshSize room, [Out] float[] positions, [Out] float[] normals, [Out] int[] indices);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_compile(IntPtr region, uint threads, LwProgressFunction progress, IntPtr user, out IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_last_diagnostics([Out] LwDiagnostic[] items, UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_from_heights(float[] heights, uint columns, uint rows, double cell, out IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_from_image(byte[] path, double cell, float black, float white, out IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_from_function(LwHeightFunction height, IntPtr user, uint columns, uint rows, double cell, out IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_from_bundle(byte[] path, out IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_from_world(IntPtr world, double spacing, out IntPtr terrain);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_feature(IntPtr terrain, ulong number, out LwFeature feature);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_terrain_feature_index(IntPtr terrain, ulong number, out ulong index);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_height(IntPtr world, double x, double z, out float height);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_heights(IntPtr world, double west, double north, double spacing, uint columns, uint rows, [Out] float[] heights, UIntPtr room);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_ground(IntPtr world, double x, double z, out LwGround ground);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_field(IntPtr world, byte[] name, double x, double z, out float value);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_trait(IntPtr world, byte[] name, double x, double z, out LwTraitValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_find(IntPtr world, byte[] name, [Out] LwPlace[] items, UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_near(IntPtr world, double x, double z, double radius, [Out] LwPlace[] items, UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_places_in_chunk(IntPtr world, IntPtr terrain, Chunk chunk, [Out] LwPlace[] items, UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_region_open(byte[] path, out IntPtr region);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_region_sample(byte[] name, out IntPtr region);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_region_from_text(byte[] text, out IntPtr region);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_region_from_heights(float[] heights, uint columns, uint rows, double cell, out IntPtr region);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_region_add_file(IntPtr region, byte[] path, byte[] bytes, UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_region_set(IntPtr region, byte[] key, byte[] value);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_region_set_genome(IntPtr region, ulong genome);
        [DllImport(Library, CallingConvention = C)]
        public static extern void lw_region_free(IntPtr region);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr lw_last_error();
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr lw_version();
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_way_by_road(IntPtr world, double fromX, double fromZ, double toX, double toZ, double reach, [Out] LwWaypoint[] items, UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_way_overland(IntPtr world, double fromX, double fromZ, double toX, double toZ, double maxSlope, [Out] LwWaypoint[] items, UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_info(IntPtr world, out LwWorldInfo info);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_expectations(IntPtr world, [Out] LwExpectation[] items, UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_grade(IntPtr world, out LwGrade grade);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_axes(IntPtr world, [Out] LwAxis[] items, UIntPtr room, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status lw_world_sprite(IntPtr world, byte[] id, uint size, [Out] byte[] pixels, UIntPtr room);
        [DllImport(Library, CallingConvention = C)]
        public static extern void lw_world_free(IntPtr world);
    }
}
// END GENERATED
