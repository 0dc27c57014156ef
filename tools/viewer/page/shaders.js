const VERTEX_SHADER = `#version 300 es
uniform mat3 axes;   // right, up, forward
uniform vec3 eye;
uniform vec3 lens;   // scales in x and y, and the near plane
uniform float pointSize;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in float heat;
out vec3 seen, seenNormal;
out vec2 texel;
out float warmth;

void main() {
  seen = (position - eye) * axes;
  seenNormal = normal * axes;
  texel = uv;
  warmth = heat;
  gl_Position = vec4(seen.xy * lens.xy, seen.z - 2.0 * lens.z, seen.z);
  gl_PointSize = pointSize;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D diffuse;
uniform vec3 colour;
uniform bool lit, textured, cutsOut, heated;
in vec3 seen, seenNormal;
in vec2 texel;
in float warmth;
out vec4 pixel;

// Blue, green, yellow, red.
vec3 heatColour(float heat) {
  vec3 ramp = mix(vec3(40, 80, 220), vec3(40, 200, 90), clamp(3.0 * heat, 0.0, 1.0));
  ramp = mix(ramp, vec3(250, 220, 40), clamp(3.0 * heat - 1.0, 0.0, 1.0));
  return mix(ramp, vec3(230, 30, 30), clamp(3.0 * heat - 2.0, 0.0, 1.0)) / 255.0;
}

void main() {
  vec3 flatNormal = cross(dFdx(seen), dFdy(seen));
  vec4 surface = textured ? texture(diffuse, texel) : vec4(colour, 1);
  if (cutsOut && surface.a < 0.5) discard;
  if (heated) surface.rgb = heatColour(warmth);
  vec3 normal = normalize(seenNormal == vec3(0) ? flatNormal : seenNormal);
  float light = lit ? 0.4 + 0.6 * abs(dot(normal, normalize(vec3(-0.3, 0.4, -1)))) : 1.0;
  pixel = vec4(surface.rgb * light, 1);
}`;
