uniform vec2 corner;
uniform float spacing;
in vec4 position;
// In samples from the patch's north-west one.
out vec2 onPatch;
out float isWall;

void main() {
    onPatch = position.xz / spacing;
    isWall = position.w;
    stand_at(position.xyz + vec3(corner.x, 0.0, corner.y));
}
