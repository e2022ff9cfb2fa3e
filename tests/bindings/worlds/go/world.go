// Prints what world.rs prints.
package main

import (
	"fmt"
	"math"
	"os"
	"strings"

	lw "landwright"
)

func milli[T float32 | float64](value T) int64 { return int64(math.Floor(float64(value) * 1000)) }

func that(holds bool) {
	if !holds {
		panic("a check failed")
	}
}

func do(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	do(err)
	return value
}

func failure[T any](_ T, err error) *lw.Error { return err.(*lw.Error) }

func useTerrains() {
	slope := must(lw.TerrainFromFunction(func(x, _ float64) float32 { return float32(0.75 * x) }, 101, 101, 1))
	defer slope.Close()
	do(slope.SetResolution(51))
	do(slope.SetChunkSize(10))
	that(must(slope.Normal(3, 3)).Y == 0.8 && must(slope.Info()).ChunkColumns == 5)
	that(must(must(lw.TerrainFromHeights([]float32{0, 10, 20, 70}, 2, 2, 4)).Height(1, 2)) == 17.5)
	bundle := must(lw.TerrainFromBundle("bundle"))
	that(strings.Contains(must(bundle.Feature(1)).Snapshot, fmt.Sprint(must(bundle.FeatureIndex(1)))))
	that(failure(lw.TerrainFromImage("gone.png", 1, 0, 1)).Status == lw.StatusBadSource && lw.Version() != "")
}

func main() {
	region := must(lw.Sample("skirmish"))
	defer region.Close()
	do(region.SetGenome(7))
	do(region.AddFile("more.yml", must(os.ReadFile("more.yml"))))
	do(region.Set("include", "[more.yml]"))
	do(region.Set("features.food.use", "haunted"))
	do(region.Set("routes", "[{id: lane, connect: [start]}]"))
	world := must(region.Compile(0, nil))
	fmt.Println(must(world.Info()).Fingerprint)
	passed := 0
	for _, tested := range must(world.Expectations()) {
		if tested.Passed {
			passed++
		}
	}
	fmt.Println(must(world.Info()).Name, passed, len(must(world.Find(""))))

	starts := must(world.Find("start"))
	x, y, z := starts[0].X, starts[0].Y, starts[0].Z
	fmt.Println(starts[0].Address, milli(y), milli(must(world.Height(x, z))))
	mill := must(world.Find("food"))[0]
	fmt.Println(mill.Parent, mill.Properties)
	ground := must(world.Ground(x, z))
	fmt.Println(ground.Biome, ground.Material, ground.Cost, milli(ground.Normal.Z))
	mood := must(world.Trait("mood", mill.X, mill.Z))
	fmt.Println(milli(must(world.Field("slope", x, z))), mood.Text, milli(must(world.Heights(x, z, 2, 3, 2))[5]))
	road := must(world.WayByRoad(x, z, starts[1].X, starts[1].Z, 99))
	walk := must(world.WayOverland(x, z, starts[1].X, starts[1].Z, 25))
	fmt.Println(len(must(world.Near(x, z, 500))), milli(road[len(road)-1].Distance), milli(walk[len(walk)-1].Distance))
	fmt.Println(must(world.Board()).Rows, len(must(world.Tiles())), must(world.TileAt(x, z)).Column)
	sum := 0
	for _, one := range must(world.Sprite("units/scout", 16)) {
		sum += int(one)
	}
	fmt.Println(sum, must(world.Grade()).Verdict, must(world.Axes())[1].Name)

	terrain := must(world.Terrain(2))
	do(terrain.SetView(300, 1<<24))
	load := must(terrain.MoveViewer(x, y, z)).Load
	mesh := must(terrain.Mesh(load[0]))
	fmt.Println(len(load), len(mesh.Indices), milli(mesh.Positions[4]), len(must(world.PlacesInChunk(terrain, load[0]))))

	bare := must(lw.RegionFromHeights([]float32{1, 2, 3, 4, 5, 6}, 3, 2, 10))
	fmt.Println(milli(must(must(bare.Compile(0, nil)).Info()).Width))
	bad := failure(must(lw.RegionFromText("meta: {name: bad}\nterain: {}")).Compile(0, nil))
	fmt.Println(bad.Diagnostics[0].Line, bad.Diagnostics[0].Message)

	that(failure(world.Height(-1, 0)).Status == lw.StatusOutside)
	that(failure(lw.OpenRegion("gone.yml")).Status == lw.StatusBadSource)
	that(failure(region.Compile(1, func(string) bool { return false })).Status == lw.StatusCancelled)
	world.Close()
	that(failure(world.Info()).Status == lw.StatusNullPointer)
	useTerrains()
}
