// Compiles only if none of the wrapper's names for an engine is one of the engine's own.

using Landwright.Chunks;
using UnityEngine;

namespace UnityEngine
{
    class Terrain { }
    class Mesh { }
}

static class BesideAnEngine
{
    public static ChunkMesh FirstChunk(Terrain theirs, Mesh alsoTheirs)
    {
        using (Heightfield ground = Heightfield.FromBundle("bundle"))
            return ground.Mesh(new Landwright.Chunk());
    }
}
