uniform mat3 rays;
// The colour of the sea, and whether there is one.
uniform vec4 beyond;
in vec2 onScreen;
layout (location = 0) out vec4 color;

void main() {
    if (isModel > 0.5) {
        color = vec4(mix(haze, sky, smoothstep(0.1, 1.5, onScreen.y)), 1.0);
        return;
    }
    vec3 ray = normalize(rays * vec3(onScreen, 1.0));
    vec2 overhead = 1.4 * ray.xz / (abs(ray.y) + 0.12);
    float cloud = noise(overhead).x + 0.5 * noise(2.3 * overhead.yx).x + 0.25 * noise(5.1 * overhead).x;
    vec3 above = mix(skyToward(ray), vec3(1.0), 0.75 * smoothstep(0.25, 1.1, cloud) * smoothstep(0.0, 0.15, ray.y));
    vec3 below = mix(haze, beyond.rgb, beyond.a * (0.3 + 0.6 * smoothstep(0.0, 0.3, -ray.y)));
    color = vec4(mix(above, below, smoothstep(-0.001, 0.003, -ray.y)), 1.0);
}
