uniform sampler2D colors;
uniform sampler2D light;
uniform sampler2D tint;
uniform vec2 extent;
uniform vec3 eye;
uniform vec3 rock;
uniform vec3 river;
uniform float cell;
uniform float chunkSide;
// The colour of the chunk's level, and whether to show it.
uniform vec4 level;
// 0 is ground, 1 a wall and 2 a river.
uniform int part;
in vec3 place;
in vec3 facing;
layout (location = 0) out vec4 color;

const vec3 SUN = vec3(1.62, 1.46, 1.16);
const vec3 SKYLIGHT = vec3(0.36, 0.43, 0.58);

// For a picture with a texel at each sample.
vec4 atSamples(sampler2D picture, vec2 share) {
    vec2 texels = vec2(textureSize(picture, 0));
    return texture(picture, (share * (texels - 1.0) + 0.5) / texels);
}

// Roughness finer than the grid. Each size fades out before it is as small as a pixel.
vec3 grain(float pixel) {
    vec3 sum = vec3(0.0);
    vec2 at = place.xz / cell;
    for (float size = cell; size > 3.0 * pixel && size > cell / 200.0; size /= 2.7) {
        sum += noise(at) * smoothstep(3.0, 9.0, size / pixel);
        at = 2.7 * at.yx + 17.0;
    }
    return sum;
}

void main() {
    // three-d stores a picture's last row first.
    vec2 share = vec2(place.x / extent.x, 1.0 - place.z / extent.y);
    vec3 toEye = eye - place, lit = atSamples(light, share).rgb;
    vec3 rough = grain(sqrt(length(dFdx(place)) * length(dFdy(place))));
    float shore = fwidth(lit.b) + 0.004;
    float dry = part == 2 ? 0.0 : smoothstep(0.5 - shore, 0.5 + shore, lit.b);

    // The grain frays the borders of the biomes, and of the rock on steep ground.
    vec2 step = cell / extent, nudge = 0.12 * dry * rough.yz;
    if (lit.b > 0.02 && lit.b < 0.98) {
        // Each side of a shore takes its colour from further in, so that the line between them is sharp.
        vec2 inland = vec2(atSamples(light, share + vec2(step.x, 0)).b, atSamples(light, share + vec2(0, step.y)).b)
            - vec2(atSamples(light, share - vec2(step.x, 0)).b, atSamples(light, share - vec2(0, step.y)).b);
        nudge += 0.7 * (2.0 * dry - 1.0) * (1.0 - abs(2.0 * lit.b - 1.0)) * inland / (length(inland) + 0.01);
    }
    vec3 ground = textureGrad(colors, share + nudge * step, dFdx(share), dFdy(share)).rgb;
    float steep = 1.0 - smoothstep(0.6, 0.76, normalize(facing).y + 0.035 * rough.x);
    ground = mix(ground, rock, 0.75 * dry * steep) * (1.0 + 0.055 * dry * rough.x);
    ground = part == 2 ? river : ground;
    vec4 wash = atSamples(tint, share);
    ground = mix(ground, wash.rgb, wash.a);
    float sun = lit.r * max(1.0 + dry * (0.16 + 0.25 * steep) * rough.y, 0.0);
    // Squaring and the root stand in for the conversions from and to sRGB.
    vec3 shown = sqrt(ground * ground * (SUN * sun + SKYLIGHT * (0.45 + 0.7 * lit.g)));

    // Water mirrors the sky, the more so the more glancing the view.
    vec3 ripple = normalize(vec3(0.02 * rough.y, 1.0, 0.02 * rough.z));
    vec3 mirrored = reflect(-normalize(toEye), ripple);
    float glancing = pow(1.0 - abs(mirrored.y), 5.0);
    shown = mix(shown, skyToward(abs(mirrored) * vec3(sign(mirrored.x), 1.0, 1.0)), (1.0 - dry) * 0.55 * glancing);

    vec2 chunks = place.xz / chunkSide;
    vec2 pixels = abs(fract(chunks + 0.5) - 0.5) / fwidth(chunks);
    vec3 marked = mix(vec3(1.0), mix(shown, level.rgb * (0.6 + lit.r), 0.45), smoothstep(0.4, 1.4, min(pixels.x, pixels.y)));
    shown = mix(shown, marked, level.a);
    shown = part == 1 ? rock * (0.56 - 0.12 * facing.x) : shown;

    float far = length(toEye) / max(extent.x, extent.y);
    color = vec4(mix(shown, mix(haze, sky, 0.25), isModel > 0.5 ? 0.3 * smoothstep(0.4, 2.2, far) : 1.0 - exp(-0.6 * far)), 1.0);
}
