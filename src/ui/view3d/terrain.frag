uniform sampler2D colors;
uniform sampler2D light;
uniform vec2 extent;
uniform vec3 eye;
uniform vec3 rock;
uniform vec3 haze;
uniform float borderSpacing;
uniform float isWall;
in vec3 place;
in vec3 facing;
layout (location = 0) out vec4 color;

const vec3 SUN = vec3(1.62, 1.46, 1.16);
const vec3 SKYLIGHT = vec3(0.36, 0.43, 0.58);

void main() {
    // three-d stores a picture's last row first.
    vec2 share = vec2(place.x / extent.x, 1.0 - place.z / extent.y);
    vec2 texels = vec2(textureSize(light, 0));
    vec3 lit = texture(light, (share * (texels - 1.0) + 0.5) / texels).rgb;
    vec3 ground = texture(colors, share).rgb;
    ground = mix(ground, rock, 0.7 * lit.b * smoothstep(0.72, 0.55, normalize(facing).y));
    // Squaring and the root stand in for the conversions from and to sRGB.
    vec3 shown = sqrt(ground * ground * (SUN * lit.r + SKYLIGHT * (0.45 + 0.7 * lit.g)));

    vec3 toEye = eye - place;
    float glancing = 1.0 - abs(normalize(toEye).y);
    shown = mix(shown, haze, (1.0 - lit.b) * 0.4 * glancing * glancing * glancing * glancing);
    if (borderSpacing > 0.0) {
        vec2 chunks = place.xz / borderSpacing;
        vec2 pixels = abs(fract(chunks + 0.5) - 0.5) / fwidth(chunks);
        shown = mix(vec3(1.0), shown, smoothstep(0.4, 1.4, min(pixels.x, pixels.y)));
    }
    shown = mix(shown, rock * (0.56 - 0.12 * facing.x), isWall);
    float far = length(toEye) / max(extent.x, extent.y);
    color = vec4(mix(shown, haze, 0.3 * smoothstep(0.4, 2.2, far)), 1.0);
}
