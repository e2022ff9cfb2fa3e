// What every fragment shader begins with. Colours are linear, and squares and roots stand in for sRGB.
uniform vec3 sunward;
uniform vec3 sun;
uniform vec3 ambient;
uniform vec3 sky;
uniform vec3 haze;
uniform vec3 shallows;
uniform vec3 deeps;
uniform sampler2D light;
uniform sampler2D canopy;
uniform sampler3D grain;
uniform sampler2D shadowMap;
uniform mat4 shadowMatrix;
// Metres, or 0 where there are no shadows.
uniform float shadowTexel;
layout (location = 0) out vec4 shown;

// From 1 at `from` down to 0 at `to`.
float fading(float from, float to, float value) {
    return 1.0 - smoothstep(from, to, value);
}

// Four smooth noises from -0.5 to 0.5, with a value at each whole coordinate. They fill space, so no slope stretches them.
vec4 noise(vec3 at) {
    const mat3 ASKEW = mat3(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60);
    return textureLod(grain, ASKEW * at / 32.0, 0.0) - 0.5;
}

// For a picture with a texel at each sample.
vec4 at_samples(sampler2D picture, vec2 share) {
    vec2 texels = vec2(textureSize(picture, 0));
    return textureLod(picture, (share * (texels - 1.0) + 0.5) / texels, 0.0);
}

vec3 sky_toward(vec3 ray) {
    float sunny = max(dot(ray, sunward), 0.0);
    return mix(haze, sky, sqrt(smoothstep(0.0, 0.6, ray.y))) + 0.18 * sun * pow(sunny, 14.0);
}

// How much sun the things near the eye let through, and how far their map of shadows reaches here.
vec2 past_things(vec3 at, vec3 normal) {
    if (shadowTexel == 0.0) return vec2(1.0, 0.0);
    vec3 seen = (shadowMatrix * vec4(at + (1.5 * normal + sunward) * shadowTexel, 1.0)).xyz;
    float reach = fading(0.8, 1.0, length(seen.xy));
    if (reach == 0.0) return vec2(1.0, 0.0);
    seen = 0.5 * seen + 0.5;
    vec2 texel = seen.xy * vec2(textureSize(shadowMap, 0)) - 0.5;
    ivec2 corner = ivec2(texel);
    vec4 lit = step(seen.z, vec4(
        texelFetch(shadowMap, corner, 0).r, texelFetch(shadowMap, corner + ivec2(1, 0), 0).r,
        texelFetch(shadowMap, corner + ivec2(0, 1), 0).r, texelFetch(shadowMap, corner + ivec2(1, 1), 0).r));
    vec2 share = fract(texel);
    return vec2(mix(1.0, mix(mix(lit.x, lit.y, share.x), mix(lit.z, lit.w, share.x), share.y), reach), reach);
}

// What falls on a surface. Some of it has bounced off the ground.
vec3 lighting(vec3 normal, float sunlit, float open) {
    vec3 bounced = 0.16 * sun * sunward.y * (1.0 - normal.y) * vec3(1.0, 1.0, 0.6);
    return sun * sunlit * max(dot(normal, sunward), 0.0) + (ambient * (0.8 + 0.2 * normal.y) + bounced) * open;
}

void show(vec3 color, float hazy) {
    
    // The brightest colours are eased, so that snow and white walls keep their shape.
    shown = vec4(mix(sqrt(1.12 * color / (1.0 + 0.22 * color)), sqrt(0.95 * mix(haze, sky, 0.3)), hazy), 1.0);
}
