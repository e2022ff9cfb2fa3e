// What the sky and the ground share.
uniform vec3 sky;
uniform vec3 haze;
uniform float isModel;

// Toward the sun, which is where the baked light has it.
const vec3 SUNWARD = vec3(-0.894, 0.447, 0.0);

float scatter(vec2 corner) {
    uvec2 bits = uvec2(ivec2(corner)) * uvec2(0x9e3779b1u, 0x85ebca77u);
    uint mixed = (bits.x ^ bits.y ^ (bits.x >> 15u)) * 0x2c1b3c6du;
    return float((mixed ^ (mixed >> 13u)) * 0x297a2d39u >> 8u) / 16777216.0;
}

// Smooth noise from -1 to 1, and its slope.
vec3 noise(vec2 at) {
    vec2 corner = floor(at), within = at - corner;
    vec2 eased = within * within * (3.0 - 2.0 * within);
    float a = scatter(corner), b = scatter(corner + vec2(1, 0));
    float c = scatter(corner + vec2(0, 1)), d = scatter(corner + vec2(1, 1));
    vec2 slope = 6.0 * within * (1.0 - within) * (vec2(b - a, c - a) + (a - b - c + d) * eased.yx);
    return vec3(2.0 * mix(mix(a, b, eased.x), mix(c, d, eased.x), eased.y) - 1.0, slope);
}

vec3 skyToward(vec3 ray) {
    float sunny = max(dot(ray, SUNWARD), 0.0);
    vec3 clear = mix(haze, sky, sqrt(smoothstep(0.0, 0.55, ray.y)));
    return clear + vec3(0.26, 0.2, 0.09) * pow(sunny, 10.0) + smoothstep(0.9990, 0.9996, sunny);
}
