in vec3 position;
in vec3 normal;
in vec3 color;
// The foot, and the luck.
in vec4 stand;
// The way forward, and 1 if it is selected.
in vec3 turn;
in vec3 scale;
out vec3 facing;
out vec3 albedo;
// Metres above its foot.
out float height;
#ifdef TEXTURED
in vec2 uv;
out vec2 onPaint;
#endif

void main() {
    mat3 turned = mat3(turn.y, 0.0, -turn.x, 0.0, 1.0, 0.0, turn.x, 0.0, turn.y);
    facing = turned * (normal / scale);
    albedo = color * (1.0 + (stand.w - 0.5) * vec3(0.36, 0.28, 0.2));
    albedo = mix(albedo, vec3(1.0, 0.62, 0.1), 0.3 * turn.z);
    height = position.y * scale.y;
#ifdef TEXTURED
    onPaint = uv;
#endif
    stand_at(stand.xyz + turned * (position * scale));
}
