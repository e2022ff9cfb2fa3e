uniform mat3 rays;
uniform float hasSea;
// From 0 where the map is seen from within, to 1 where it is a model on a table.
uniform float detachment;
in vec2 onScreen;

vec3 out_of_doors(vec3 ray) {
    vec3 overhead = vec3(3.2 * ray.xz / (abs(ray.y) + 0.14), 0.5);
    float cloud = noise(overhead).x + 0.5 * noise(2.3 * overhead).y + 0.26 * noise(5.1 * overhead).z + 0.13 * noise(11.7 * overhead).w;
    vec3 white = ambient + 0.62 * sun * (1.0 - 0.9 * max(cloud - 0.2, 0.0));
    vec3 above = sky_toward(ray) + 3.0 * sun * smoothstep(0.9995, 0.9998, dot(ray, sunward));
    above = mix(above, white, 0.85 * smoothstep(0.06, 0.34, cloud) * smoothstep(0.01, 0.16, ray.y));
    vec3 sea = mix(deeps * lighting(vec3(0.0, 1.0, 0.0), 1.0, 1.0), sky, 0.6 * pow(1.0 - abs(ray.y), 5.0));
    vec3 below = mix(haze, sea, hasSea * (0.45 + 0.55 * smoothstep(0.0, 0.12, -ray.y)));
    return mix(above, below, smoothstep(-0.001, 0.002, -ray.y));
}

void main() {
    vec3 color = mix(haze, sky, smoothstep(0.1, 1.5, onScreen.y));
    if (detachment < 1.0) color = mix(out_of_doors(normalize(rays * vec3(onScreen, 1.0))), color, detachment);
    show(color, 0.0);
}
