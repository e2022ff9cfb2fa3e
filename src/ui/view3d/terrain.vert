uniform mat4 matrix;
in vec3 position;
in vec3 normal;
out vec3 place;
out vec3 facing;

void main() {
    place = position;
    facing = normal;
    gl_Position = matrix * vec4(position, 1.0);
}
