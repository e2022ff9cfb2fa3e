in vec3 position;
out vec2 onScreen;

void main() {
    onScreen = position.xy;
    gl_Position = vec4(position, 1.0);
}
