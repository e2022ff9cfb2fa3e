// Written by resources/bindings/generate from landwright.h, which documents each item.

package landwright

// #include "landwright.h"
import "C"

// Status says why a call failed.
type Status int

const (
	StatusOk          Status = 0
	StatusNullPointer Status = 1
	StatusOutOfRange  Status = 2
	StatusOutside     Status = 3
	StatusBadSource   Status = 4
	StatusInternal    Status = 5
	StatusNotFound    Status = 6
	StatusCancelled   Status = 7
)

// Info is a copy of an LwInfo.
type Info struct {
	Columns       uint32
	Rows          uint32
	Cell          float64
	ChunkSize     uint32
	ChunkColumns  uint32
	ChunkRows     uint32
	CoarsestLevel uint32
	FeatureCount  uint64
}

func copyInfo(raw C.LwInfo) Info {
	return Info{
		Columns:       uint32(raw.columns),
		Rows:          uint32(raw.rows),
		Cell:          float64(raw.cell),
		ChunkSize:     uint32(raw.chunk_size),
		ChunkColumns:  uint32(raw.chunk_columns),
		ChunkRows:     uint32(raw.chunk_rows),
		CoarsestLevel: uint32(raw.coarsest_level),
		FeatureCount:  uint64(raw.feature_count),
	}
}

// Vector is a copy of an LwVector.
type Vector struct {
	X float32
	Y float32
	Z float32
}

func copyVector(raw C.LwVector) Vector {
	return Vector{
		X: float32(raw.x),
		Y: float32(raw.y),
		Z: float32(raw.z),
	}
}

// Board is a copy of an LwBoard.
type Board struct {
	TileWidth float64
	Columns   uint32
	Rows      uint32
	IsHex     bool
}

func copyBoard(raw C.LwBoard) Board {
	return Board{
		TileWidth: float64(raw.tile_width),
		Columns:   uint32(raw.columns),
		Rows:      uint32(raw.rows),
		IsHex:     raw.is_hex != 0,
	}
}

// Tile is a copy of an LwTile.
type Tile struct {
	Biome      string
	X          float64
	Y          float64
	Z          float64
	Column     uint32
	Row        uint32
	Cost       uint32
	RiverSides uint32
	RouteSides uint32
	IsPassable bool
}

func copyTile(raw C.LwTile) Tile {
	return Tile{
		Biome:      C.GoString(raw.biome),
		X:          float64(raw.x),
		Y:          float64(raw.y),
		Z:          float64(raw.z),
		Column:     uint32(raw.column),
		Row:        uint32(raw.row),
		Cost:       uint32(raw.cost),
		RiverSides: uint32(raw.river_sides),
		RouteSides: uint32(raw.route_sides),
		IsPassable: raw.is_passable != 0,
	}
}

// Chunk is a copy of an LwChunk.
type Chunk struct {
	Column uint32
	Row    uint32
	Level  uint32
}

func copyChunk(raw C.LwChunk) Chunk {
	return Chunk{
		Column: uint32(raw.column),
		Row:    uint32(raw.row),
		Level:  uint32(raw.level),
	}
}

// Diagnostic is a copy of an LwDiagnostic.
type Diagnostic struct {
	Severity string
	File     string
	Message  string
	Hint     string
	Line     uint32
	Column   uint32
}

func copyDiagnostic(raw C.LwDiagnostic) Diagnostic {
	return Diagnostic{
		Severity: C.GoString(raw.severity),
		File:     C.GoString(raw.file),
		Message:  C.GoString(raw.message),
		Hint:     C.GoString(raw.hint),
		Line:     uint32(raw.line),
		Column:   uint32(raw.column),
	}
}

// Feature is a copy of an LwFeature.
type Feature struct {
	Pattern     string
	FeatureType string
	Snapshot    string
	X           float64
	Y           float64
	Z           float64
	Yaw         float64
	Scale       float64
	Index       uint32
}

func copyFeature(raw C.LwFeature) Feature {
	return Feature{
		Pattern:     C.GoString(raw.pattern),
		FeatureType: C.GoString(raw.feature_type),
		Snapshot:    C.GoString(raw.snapshot),
		X:           float64(raw.x),
		Y:           float64(raw.y),
		Z:           float64(raw.z),
		Yaw:         float64(raw.yaw),
		Scale:       float64(raw.scale),
		Index:       uint32(raw.index),
	}
}

// Ground is a copy of an LwGround.
type Ground struct {
	Biome      string
	Material   string
	Normal     Vector
	Height     float32
	WaterDepth float32
	Cost       uint32
}

func copyGround(raw C.LwGround) Ground {
	return Ground{
		Biome:      C.GoString(raw.biome),
		Material:   C.GoString(raw.material),
		Normal:     copyVector(raw.normal),
		Height:     float32(raw.height),
		WaterDepth: float32(raw.water_depth),
		Cost:       uint32(raw.cost),
	}
}

// TraitValue is a copy of an LwTraitValue.
type TraitValue struct {
	Text   string
	Number float32
}

func copyTraitValue(raw C.LwTraitValue) TraitValue {
	return TraitValue{
		Text:   C.GoString(raw.text),
		Number: float32(raw.number),
	}
}

// Place is a copy of an LwPlace.
type Place struct {
	Address    string
	ID         string
	Kind       string
	Sprite     string
	Parent     string
	Properties string
	Index      uint64
	X          float64
	Y          float64
	Z          float64
	Yaw        float64
	Scale      float64
	Radius     float64
	Width      float64
	Depth      float64
	IsAnchor   bool
}

func copyPlace(raw C.LwPlace) Place {
	return Place{
		Address:    C.GoString(raw.address),
		ID:         C.GoString(raw.id),
		Kind:       C.GoString(raw.kind),
		Sprite:     C.GoString(raw.sprite),
		Parent:     C.GoString(raw.parent),
		Properties: C.GoString(raw.properties),
		Index:      uint64(raw.index),
		X:          float64(raw.x),
		Y:          float64(raw.y),
		Z:          float64(raw.z),
		Yaw:        float64(raw.yaw),
		Scale:      float64(raw.scale),
		Radius:     float64(raw.radius),
		Width:      float64(raw.width),
		Depth:      float64(raw.depth),
		IsAnchor:   raw.is_anchor != 0,
	}
}

// Waypoint is a copy of an LwWaypoint.
type Waypoint struct {
	X        float64
	Y        float64
	Z        float64
	Distance float64
}

func copyWaypoint(raw C.LwWaypoint) Waypoint {
	return Waypoint{
		X:        float64(raw.x),
		Y:        float64(raw.y),
		Z:        float64(raw.z),
		Distance: float64(raw.distance),
	}
}

// WorldInfo is a copy of an LwWorldInfo.
type WorldInfo struct {
	Name        string
	Fingerprint string
	Width       float64
	Depth       float64
	Passes      bool
}

func copyWorldInfo(raw C.LwWorldInfo) WorldInfo {
	return WorldInfo{
		Name:        C.GoString(raw.name),
		Fingerprint: C.GoString(raw.fingerprint),
		Width:       float64(raw.width),
		Depth:       float64(raw.depth),
		Passes:      raw.passes != 0,
	}
}

// Expectation is a copy of an LwExpectation.
type Expectation struct {
	Text    string
	Failure string
	Actual  float64
	Passed  bool
}

func copyExpectation(raw C.LwExpectation) Expectation {
	return Expectation{
		Text:    C.GoString(raw.text),
		Failure: C.GoString(raw.failure),
		Actual:  float64(raw.actual),
		Passed:  raw.passed != 0,
	}
}

// Grade is a copy of an LwGrade.
type Grade struct {
	Verdict string
	Score   float64
}

func copyGrade(raw C.LwGrade) Grade {
	return Grade{
		Verdict: C.GoString(raw.verdict),
		Score:   float64(raw.score),
	}
}

// Axis is a copy of an LwAxis.
type Axis struct {
	Name   string
	Hint   string
	Score  float64
	Counts bool
}

func copyAxis(raw C.LwAxis) Axis {
	return Axis{
		Name:   C.GoString(raw.name),
		Hint:   C.GoString(raw.hint),
		Score:  float64(raw.score),
		Counts: raw.counts != 0,
	}
}
