in vec2 onMap;
in float hazy;
in vec3 facing;
in vec3 albedo;

void main() {
    show(albedo * lighting(normalize(facing), at_samples(light, onMap).r, 1.0), hazy);
}
