uniform vec3 sky;
uniform vec3 haze;
in float up;
layout (location = 0) out vec4 color;

void main() {
    color = vec4(mix(haze, sky, smoothstep(0.55, 1.25, up)), 1.0);
}
