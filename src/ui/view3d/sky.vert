in vec3 position;
out float up;

void main() {
    up = 0.5 + 0.5 * position.y;
    gl_Position = vec4(position, 1.0);
}
