in vec3 place;
in vec2 onMap;
in float hazy;
in vec3 facing;
in vec3 albedo;
in float height;
#ifdef TEXTURED
uniform sampler2D paint;
in vec2 onPaint;
#endif

void main() {
    vec3 color = albedo;
#ifdef TEXTURED
    vec4 painted = texture(paint, onPaint);
    if (painted.a < 0.5) discard;
    color *= painted.rgb * painted.rgb;
#endif
    vec3 normal = normalize(facing);
    float sunlit = at_samples(light, onMap).r * past_things(place, normal).x;
    // Less of the sky is seen from near the ground.
    float open = 0.85 + 0.35 * smoothstep(0.0, 3.0, height);
    show(color * lighting(normal, sunlit, open), hazy);
}
