uniform mat4 matrix;
uniform vec3 eye;
uniform float cell;
uniform int part;
in vec3 position;
in vec3 normal;
out vec3 place;
out vec3 facing;

void main() {
    place = position;
    facing = normal;
    // A river is drawn nearer the eye than it is, or the ground that it lies on would cut into it.
    vec3 toEye = eye - position;
    float nearer = part == 2 ? min(0.3, 0.004 + cell / length(toEye)) : 0.0;
    gl_Position = matrix * vec4(position + nearer * toEye, 1.0);
}
