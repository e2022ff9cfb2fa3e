uniform sampler2D colors;
uniform sampler2D shapes;
uniform sampler2D mapColors;
uniform sampler2D tint;
uniform float isMapped;
uniform vec2 grainOrigin;
uniform float pointAngle;
uniform float steepening;
uniform float deepestWater;
uniform vec3 rock;
// The colour of the patch's level, and whether to show it.
uniform vec4 level;
in vec3 place;
in vec3 toEye;
in vec2 onMap;
in float hazy;
in vec2 onPatch;
in float isWall;

// Noise of some metres across, which fades out before it is as small as a point of the screen.
vec4 grain_of(float metres, vec3 at, float point) {
    float strength = smoothstep(0.9, 3.0, metres / point);
    return strength > 0.0 ? strength * noise(at / metres) : vec4(0.0);
}

vec4 of_patch(sampler2D picture, vec2 at) {
    return textureLod(picture, vec2(at.x + 0.5, 64.5 - at.y) / 65.0, 0.0);
}

// The bed shows through the shallows, and the sky the more so the more glancing the view.
vec3 water(vec3 bed, float depth, vec3 ripples, float sunlit) {
    vec3 normal = normalize(vec3(ripples.x, 1.0, ripples.y));
    vec3 body = mix(shallows * vec3(0.42, 0.72, 0.62), 0.8 * deeps, 1.0 - exp(-0.22 * depth));
    vec3 under = mix(bed * vec3(0.62, 0.8, 0.72), body, 1.0 - exp(-1.1 * depth));
    under *= lighting(vec3(0.0, 1.0, 0.0), 0.3 + 0.7 * sunlit, 1.0) * (1.0 + ripples.z);
    vec3 mirrored = reflect(-normalize(toEye), normal);
    mirrored.y = abs(mirrored.y);
    // From afar the ripples are lost, and their sparkle is only a sheen.
    float glint = pow(max(dot(mirrored, sunward), 0.0), 160.0) * (0.15 + 0.85 * fading(60.0, 500.0, length(toEye)));
    float glancing = 0.04 + 0.55 * pow(1.0 - mirrored.y, 5.0);
    return mix(under, sky_toward(normalize(mirrored + vec3(0.0, 0.12, 0.0))), glancing) + 0.9 * sun * sunlit * glint;
}

void main() {
    vec3 at = place + vec3(grainOrigin.x, 0.0, grainOrigin.y);
    // From low down, a point of the screen covers a long strip of level ground.
    float point = length(toEye) * pointAngle * inversesqrt(max(abs(normalize(toEye).y), 0.12));
    vec4 vast = grain_of(83.0, at, point), broad = grain_of(17.0, at, point), middling = grain_of(2.3, at, point);
    vec4 fine = grain_of(0.42, at, point), finest = grain_of(0.07, at, point);

    // The grain frays the borders between materials.
    vec4 paint = of_patch(colors, onPatch + 0.9 * middling.yz + 0.7 * fine.yz);
    vec4 shape = of_patch(shapes, onPatch);
    vec3 ground = mix(paint.rgb, textureLod(mapColors, onMap, 0.0).rgb, isMapped);
    ground *= ground;
    float stony = paint.a;
    float grassy = smoothstep(1.05, 1.35, ground.g / (ground.r + 0.001));
    ground *= 1.0 + 0.22 * vast.x + 0.2 * broad.x + 0.2 * middling.x + (0.2 + 0.14 * grassy) * fine.x + (0.34 + 0.25 * grassy) * finest.x;
    // Grass is drier in patches.
    ground *= 1.0 + grassy * vec3(0.5, 0.12, -0.1) * (0.8 * vast.w + 0.7 * broad.w + 0.5 * middling.w);
    if (stony > 0.02) {
        float bed = grain_of(1.3, at * vec3(0.07, 1.0, 0.07), point).x + grain_of(7.0, at * vec3(0.07, 1.0, 0.07), point).y;
        float crack = 1.0 - smoothstep(0.0, 0.035, abs(middling.w + 0.25 * fine.w));
        ground *= 1.0 + stony * (vec3(0.62, 0.52, 0.4) * bed - 0.3 * crack * fading(0.08, 0.25, point) - vec3(0.08, 0.11, 0.15));
    }

    vec2 tilt = 2.0 * shape.xy - 1.0;
    vec3 normal = vec3(tilt.x * steepening, sqrt(max(1.0 - dot(tilt, tilt), 0.0)), tilt.y * steepening);
    normal = normalize(normalize(normal) + (0.08 + 0.7 * stony) * (middling.yzw + 0.6 * fine.yzw + stony * broad.yzw + 0.6 * stony * vast.yzw));

    vec2 lit = at_samples(light, onMap).rg;
    vec2 things = past_things(place, normal);
    float crowns = at_samples(canopy, onMap).r;
    float sunlit = lit.r * things.x * (1.0 - 0.9 * crowns * (1.0 - things.y));
    float shore = shape.z + 0.1 * middling.x + 0.06 * fine.x;
    ground *= 1.0 - 0.3 * smoothstep(0.1, 0.5, shore);
    // Under trees the grass gives way to litter.
    ground *= mix(vec3(1.0), vec3(0.95, 0.78, 0.75), crowns * grassy);
    vec3 color = ground * lighting(normal, sunlit, (0.55 + 0.55 * lit.g) * (1.0 - 0.3 * crowns));

    float edge = fwidth(shore) + 0.01;
    float wet = smoothstep(0.5 - edge, 0.5 + edge, shore);
    if (wet > 0.0) {
        float depth = shape.w * shape.w * deepestWater;
        vec3 ripples = 0.05 * broad.yzw + 0.1 * middling.yzw + 0.13 * fine.yzw;
        vec3 surface = water(ground, depth, ripples, sunlit);
        float foam = fading(0.02, 0.14, depth + 0.16 * fine.w + 0.1 * middling.w) * fading(0.3, 3.0, point);
        color = mix(color, mix(surface, lighting(vec3(0.0, 1.0, 0.0), sunlit, 0.8), 0.14 * foam), wet);
    }

    vec4 wash = at_samples(tint, onMap);
    color = mix(color, wash.rgb * wash.rgb * lighting(normal, sunlit, 1.0), wash.a);
    vec2 fromBorder = min(onPatch, 64.0 - onPatch) / fwidth(onPatch);
    vec3 marked = mix(vec3(1.0), mix(color, level.rgb * lighting(normal, 1.0, 1.0), 0.45), smoothstep(0.4, 1.4, min(fromBorder.x, fromBorder.y)));
    color = mix(color, marked, level.a);
    show(isWall > 0.5 ? rock * 0.3 * (1.0 + 0.3 * broad.x) : color, hazy);
}
