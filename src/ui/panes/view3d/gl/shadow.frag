#ifdef TEXTURED
uniform sampler2D paint;
in vec2 onPaint;
#endif

void main() {
#ifdef TEXTURED
    if (texture(paint, onPaint).a < 0.5) discard;
#endif
}
