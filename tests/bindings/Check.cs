// Uses the C# wrapper. It is run where `bundle` is.

using System;
using Landwright;

static class Check
{
    static void That(bool holds, string what)
    {
        if (!holds) throw new Exception("failed: " + what);
    }

    static void Fails(Status status, Action call)
    {
        try { call(); }
        catch (LandwrightException error) { That(error.Status == status && error.Message != "", error.Message); return; }
        That(false, "expected " + status);
    }

    static void Main()
    {
        That(Terrain.Version.Contains("."), "the version");
        Fails(Status.NullPointer, () => Terrain.FromHeights(null, 2, 2, 4));
        Fails(Status.NullPointer, () => Terrain.FromFunction(null, 2, 2, 4));
        Fails(Status.NullPointer, () => Terrain.FromBundle(null));
        Fails(Status.OutOfRange, () => Terrain.FromHeights(new float[4], 2, 2, -4));
        Fails(Status.BadSource, () => Terrain.FromImage("göne.png", 1, 0, 1));

        var small = Terrain.FromHeights(new float[] { 0, 10, 20, 70 }, 2, 2, 4);
        That(small.Height(1, 2) == 17.5f && small.Height(5, 0) == null, "heights");
        That(small.Mesh(new Chunk()).Positions[10] == 70, "a mesh");
        Fails(Status.OutOfRange, () => small.Mesh(new Chunk { Row = 1 }));
        small.Dispose();
        Fails(Status.NullPointer, () => small.Height(0, 0));

        using (var slope = Terrain.FromFunction((x, z) => (float)(0.75 * x), 1001, 1001, 1))
        {
            GC.Collect();
            That(slope.Normal(3, 3).Value.Y == 0.8f, "a normal");
            slope.SetResolution(501);
            slope.SetChunkSize(50);
            slope.SetView(30);
            var first = slope.MoveViewer(110, 85, 50);
            That(first.Load.Length == 2 && first.Load[0].Column == 1 && first.Load[1].Column == 0, "the nearest first");
            That(slope.MoveViewer(150, 115, 50).Unload.Length == 1, "unloading");
        }

        using (var bundle = Terrain.FromBundle("bundle"))
        {
            var feature = bundle.Feature(0);
            That(feature.Snapshot.Contains(feature.Pattern) && feature.Scale == 1, "a snapshot");
            That(Math.Abs(bundle.Height(feature.X, feature.Z).Value - feature.Y) < 0.01, "a feature on the ground");
            Fails(Status.OutOfRange, () => bundle.Feature(bundle.Info.FeatureCount));
        }
    }
}
