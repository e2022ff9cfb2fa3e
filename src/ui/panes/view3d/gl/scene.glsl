// What every vertex shader begins with. A place is an offset from the origin, with its true height.
uniform mat4 matrix;
uniform vec3 eye;
uniform vec2 origin;
uniform vec2 extent;
uniform float stretch;
// 0 unless the map is bent into a globe.
uniform float globeRadius;
uniform float visibility;
out vec3 place;
out vec3 toEye;
// Where it lies in a picture of the whole map, and how much of its colour the air takes.
out vec2 onMap;
out float hazy;

void stand_at(vec3 at) {
    vec3 position = at * vec3(1.0, stretch, 1.0);
    place = at;
    onMap = vec2(at.x + origin.x, extent.y - at.z - origin.y) / extent;
    toEye = eye - position;
    hazy = length(toEye) / (length(toEye) + visibility);
    if (globeRadius > 0.0) {
        vec2 turn = vec2(6.2831853 * onMap.x, 3.1415927 * (onMap.y - 0.5));
        vec3 up = vec3(cos(turn.y) * sin(turn.x), sin(turn.y), cos(turn.y) * cos(turn.x));
        position = up * (globeRadius + position.y);
        // It is lit as the flat map is from straight above, and the air thickens toward its rim.
        toEye = vec3(0.0, distance(eye, position), 0.0);
        hazy = 0.8 * pow(1.0 - max(dot(up, normalize(eye - position)), 0.0), 4.0);
    }
    gl_Position = matrix * vec4(position, 1.0);
}
