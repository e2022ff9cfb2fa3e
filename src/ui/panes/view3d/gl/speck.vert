uniform vec3 right;
uniform vec3 up;
// The foot and the height, and the colour and the radius.
in vec4 stand;
in vec4 look;
out vec3 facing;
out vec3 albedo;

// One triangle that faces the eye, with its corners left, right and up. From above it opens out into a crown.
void main() {
    int corner = gl_VertexID % 3;
    vec3 away = up * (1.0 - up.y);
    vec3 side = corner == 0 ? -right : right;
    vec3 offset = corner == 2 ? vec3(0.0, stand.w, 0.0) + 1.4 * look.w * away : vec3(0.0, 0.15 * stand.w, 0.0) + look.w * (1.2 * side - away);
    facing = corner == 2 ? vec3(0.0, 1.0, 0.0) : side + 0.7 * cross(right, up);
    albedo = look.rgb * look.rgb * (corner == 2 ? 1.25 : 0.8);
    stand_at(stand.xyz + offset);
}
