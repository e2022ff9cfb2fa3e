// Prints what world.rs prints.

using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Landwright;
using Landwright.Worlds;

static class Program
{
    static long Milli(double value) { return (long)Math.Floor(value * 1000); }

    static void Say(params object[] words) { Console.WriteLine(string.Join(" ", words)); }

    static void That(bool holds)
    {
        if (!holds) throw new Exception("a check failed");
    }

    static LandwrightException Fails(Status status, Action call)
    {
        try { call(); }
        catch (LandwrightException error) { That(error.Status == status); return error; }
        throw new Exception("expected " + status);
    }

    // IL2CPP lets C call only static methods that have this attribute.
    static void CallbacksSuitIl2cpp()
    {
        var kinds = typeof(Native).GetMethods().SelectMany(method => method.GetParameters())
            .Where(one => one.Member.Name.StartsWith("lw_") && one.ParameterType.IsSubclassOf(typeof(Delegate))).ToList();
        That(kinds.Count > 0);
        foreach (var kind in kinds)
        {
            var callback = (Delegate)typeof(Native).GetFields().Single(field => field.FieldType == kind.ParameterType).GetValue(null);
            That(callback.Method.IsStatic);
            That(callback.Method.GetCustomAttributes().Any(one => one.GetType().Name == "MonoPInvokeCallbackAttribute"));
        }
    }

    static void Main()
    {
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        var region = Region.Sample("skirmish");
        region.SetGenome(7);
        region.AddFile("more.yml", File.ReadAllBytes("more.yml"));
        region.Set("include", "[more.yml]");
        region.Set("features.food.use", "haunted");
        region.Set("routes", "[{id: lane, connect: [start]}]");
        var world = region.Compile();
        Say(world.Info().Fingerprint);
        Say(world.Info().Name, world.Expectations().Count(one => one.Passed), world.Find().Length);

        var starts = world.Find("start");
        double x = starts[0].X, y = starts[0].Y, z = starts[0].Z;
        Say(starts[0].Address, Milli(y), Milli(world.Height(x, z).Value));
        var mill = world.Find("food")[0];
        Say(mill.Parent, mill.Properties);
        var ground = world.Ground(x, z);
        Say(ground.Biome, ground.Material, ground.Cost, Milli(ground.Normal.Z));
        Say(Milli(world.Field("slope", x, z).Value), world.Trait("mood", mill.X, mill.Z).Text, Milli(world.Heights(x, z, 2, 3, 2)[5]));
        Say(world.Near(x, z, 500).Length, Milli(world.WayByRoad(x, z, starts[1].X, starts[1].Z, 99).Last().Distance),
            Milli(world.WayOverland(x, z, starts[1].X, starts[1].Z, 25).Last().Distance));
        Say(world.Board().Rows, world.Tiles().Length, world.TileAt(x, z).Column);
        Say(world.Sprite("units/scout", 16).Sum(one => (int)one), world.Grade().Verdict, world.Axes()[1].Name);

        var terrain = world.Terrain(2);
        terrain.SetView(300, 1 << 24);
        var load = terrain.MoveViewer(x, y, z).Load;
        var mesh = terrain.Mesh(load[0]);
        Say(load.Length, mesh.Indices.Length, Milli(mesh.Positions[4]), world.PlacesInChunk(terrain, load[0]).Length);

        Say(Milli(Region.FromHeights(new float[] { 1, 2, 3, 4, 5, 6 }, 3, 2, 10).Compile().Info().Width));
        var bad = Fails(Status.BadSource, () => Region.FromText("meta: {name: bad}\nterain: {}").Compile());
        Say(bad.Diagnostics[0].Line, bad.Diagnostics[0].Message);

        That(world.Height(-1, 0) == null);
        Fails(Status.BadSource, () => Region.Open("gone.yml"));
        Fails(Status.Cancelled, () => region.Compile(1, stage => false));
        Fails(Status.Internal, () => region.Compile(1, stage => { throw new LandwrightException(Status.Internal, stage); }));
        Fails(Status.NullPointer, () => Region.FromText(null));
        world.Dispose();
        Fails(Status.NullPointer, () => world.Info());
        CallbacksSuitIl2cpp();
    }
}
