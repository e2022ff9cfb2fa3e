// Written by resources/bindings/generate from landwright.h, which documents each item.

#ifndef LANDWRIGHT_RECORDS_HPP
#define LANDWRIGHT_RECORDS_HPP

#include <string>

#include "landwright.h"

namespace landwright {

// Anything without text is kept as it is.
template <class T> T copied(T raw) { return raw; }

using Info = LwInfo;

using Vector = LwVector;

using Board = LwBoard;

struct Tile {
    std::string biome;
    double x;
    double y;
    double z;
    uint32_t column;
    uint32_t row;
    uint32_t cost;
    uint32_t river_sides;
    uint32_t route_sides;
    bool is_passable;
};

inline Tile copied(const LwTile &raw) {
    return {
        raw.biome ? raw.biome : "",
        raw.x,
        raw.y,
        raw.z,
        raw.column,
        raw.row,
        raw.cost,
        raw.river_sides,
        raw.route_sides,
        raw.is_passable != 0,
    };
}

using Chunk = LwChunk;

struct Diagnostic {
    std::string severity;
    std::string file;
    std::string message;
    std::string hint;
    uint32_t line;
    uint32_t column;
};

inline Diagnostic copied(const LwDiagnostic &raw) {
    return {
        raw.severity ? raw.severity : "",
        raw.file ? raw.file : "",
        raw.message ? raw.message : "",
        raw.hint ? raw.hint : "",
        raw.line,
        raw.column,
    };
}

struct Feature {
    std::string pattern;
    std::string feature_type;
    std::string snapshot;
    double x;
    double y;
    double z;
    double yaw;
    double scale;
    uint32_t index;
};

inline Feature copied(const LwFeature &raw) {
    return {
        raw.pattern ? raw.pattern : "",
        raw.feature_type ? raw.feature_type : "",
        raw.snapshot ? raw.snapshot : "",
        raw.x,
        raw.y,
        raw.z,
        raw.yaw,
        raw.scale,
        raw.index,
    };
}

struct Ground {
    std::string biome;
    std::string material;
    Vector normal;
    float height;
    float water_depth;
    uint32_t cost;
};

inline Ground copied(const LwGround &raw) {
    return {
        raw.biome ? raw.biome : "",
        raw.material ? raw.material : "",
        raw.normal,
        raw.height,
        raw.water_depth,
        raw.cost,
    };
}

struct TraitValue {
    std::string text;
    float number;
};

inline TraitValue copied(const LwTraitValue &raw) {
    return {
        raw.text ? raw.text : "",
        raw.number,
    };
}

struct Place {
    std::string address;
    std::string id;
    std::string kind;
    std::string sprite;
    std::string parent;
    std::string properties;
    uint64_t index;
    double x;
    double y;
    double z;
    double yaw;
    double scale;
    double radius;
    double width;
    double depth;
    bool is_anchor;
};

inline Place copied(const LwPlace &raw) {
    return {
        raw.address ? raw.address : "",
        raw.id ? raw.id : "",
        raw.kind ? raw.kind : "",
        raw.sprite ? raw.sprite : "",
        raw.parent ? raw.parent : "",
        raw.properties ? raw.properties : "",
        raw.index,
        raw.x,
        raw.y,
        raw.z,
        raw.yaw,
        raw.scale,
        raw.radius,
        raw.width,
        raw.depth,
        raw.is_anchor != 0,
    };
}

using Waypoint = LwWaypoint;

struct WorldInfo {
    std::string name;
    std::string fingerprint;
    double width;
    double depth;
    bool passes;
};

inline WorldInfo copied(const LwWorldInfo &raw) {
    return {
        raw.name ? raw.name : "",
        raw.fingerprint ? raw.fingerprint : "",
        raw.width,
        raw.depth,
        raw.passes != 0,
    };
}

struct Expectation {
    std::string text;
    std::string failure;
    double actual;
    bool passed;
};

inline Expectation copied(const LwExpectation &raw) {
    return {
        raw.text ? raw.text : "",
        raw.failure ? raw.failure : "",
        raw.actual,
        raw.passed != 0,
    };
}

struct Grade {
    std::string verdict;
    double score;
};

inline Grade copied(const LwGrade &raw) {
    return {
        raw.verdict ? raw.verdict : "",
        raw.score,
    };
}

struct Axis {
    std::string name;
    std::string hint;
    double score;
    bool counts;
};

inline Axis copied(const LwAxis &raw) {
    return {
        raw.name ? raw.name : "",
        raw.hint ? raw.hint : "",
        raw.score,
        raw.counts != 0,
    };
}

} // namespace landwright

#endif
