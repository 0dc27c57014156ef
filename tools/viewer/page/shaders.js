// The four programs: surfaces, their shadow, the floor, and bones. Colours are premultiplied.

const SHADER_HEAD = `#version 300 es
precision highp float;
uniform mat3 axes;    // right, up, forward
uniform vec3 eye;
uniform vec3 lens;    // scales in x and y, and the near plane
uniform vec3 ground;  // the floor's centre in x and z, and its radius

vec3 toView(vec3 point) { return (point - eye) * axes; }
vec4 toClip(vec3 seen) { return vec4(seen.xy * lens.xy, seen.z - 2.0 * lens.z, seen.z); }
`;

const SHADERS = {
  surface: {
    vertex: `
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in float heat;
out vec3 seen, seenNormal;
out vec2 texel;
out float warmth;

void main() {
  seen = toView(position);
  seenNormal = normal * axes;
  texel = uv;
  warmth = heat;
  gl_Position = toClip(seen);
}`,
    fragment: `
uniform sampler2D diffuse;
uniform vec3 colour, tint, glow;
uniform bool textured, cutsOut, heated;
in vec3 seen, seenNormal;
in vec2 texel;
in float warmth;
out vec4 pixel;

const vec3 KEY = normalize(vec3(-0.5, 0.65, -0.6)), FILL = normalize(vec3(0.8, 0.05, -0.55));

// Grey, yellow, red. The legend in page.css has the same colours.
vec3 heatColour(float heat) {
  vec3 ramp = mix(vec3(176, 184, 198), vec3(250, 204, 50), smoothstep(0.15, 0.6, heat));
  return mix(ramp, vec3(235, 25, 25), smoothstep(0.6, 0.95, heat)) / 255.0;
}

void main() {
  vec3 face = normalize(cross(dFdx(seen), dFdy(seen))), toEye = -normalize(seen);
  vec4 surface = textured ? texture(diffuse, texel) : vec4(colour, 1);
  if (cutsOut && surface.a < 0.5) discard;
  vec3 albedo = pow(heated ? heatColour(warmth) : surface.rgb * tint, vec3(2.2));

  // Both sides of a triangle are lit, whichever way its normals point.
  face = faceforward(face, seen, face);
  vec3 normal = seenNormal == vec3(0) ? face : normalize(seenNormal);
  if (dot(normal, face) < -0.2) normal = -normal;
  float sky = 0.5 + 0.5 * (axes * normal).y;
  vec3 light = mix(vec3(0.20, 0.19, 0.18), vec3(0.44, 0.46, 0.51), sky)
    + vec3(0.90, 0.86, 0.80) * max(dot(normal, KEY), 0.0)
    + vec3(0.20, 0.23, 0.29) * max(dot(normal, FILL), 0.0);
  float rim = pow(1.0 - abs(dot(normal, toEye)), 3.0) * sky;
  float shine = pow(max(dot(normal, normalize(KEY + toEye)), 0.0), 28.0);
  vec3 lit = albedo * (light + 0.5 * rim);
  if (!heated) lit += 0.03 * (shine + rim) + pow(glow, vec3(2.2));
  pixel = vec4(pow(lit, vec3(1.0 / 2.2)), 1);
}`,
  },

  // The figure pressed flat along the key light. What is nearer to the floor is darker.
  shadow: {
    vertex: `
layout(location = 0) in vec3 position;
out float height;

void main() {
  vec2 slant = 0.22 * axes[0].xz + 0.2 * vec2(-axes[0].z, axes[0].x);
  height = position.y / ground.z;
  gl_Position = vec4((position.xz + slant * position.y - ground.xy) / ground.z, 0, 1);
}`,
    fragment: `
in float height;
out vec4 pixel;

void main() {
  if (height < -0.01) discard;
  pixel = vec4(0.4 * exp(-1.2 * height) + 0.6 * exp(-9.0 * max(height, 0.0)));
}`,
  },

  floor: {
    vertex: `
out vec2 disc;

void main() {
  disc = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  vec2 point = ground.xy + ground.z * disc;
  gl_Position = toClip(toView(vec3(point.x, -0.001 * ground.z, point.y)));
}`,
    fragment: `
uniform sampler2D shadow;
uniform vec4 colour, lineColour;
uniform float spacing;
in vec2 disc;
out vec4 pixel;

void main() {
  vec2 cell = (ground.xy + ground.z * disc) / spacing, width = fwidth(cell);
  vec2 away = abs(fract(cell - 0.5) - 0.5) / width;
  float line = (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.15, 0.6, length(width)));
  float shade = 0.0;
  for (float i = 0.5; i < 8.0; i++) {
    vec2 tap = 0.006 * sqrt(i) * vec2(cos(2.4 * i), sin(2.4 * i));
    shade += textureLod(shadow, 0.5 + 0.5 * disc + tap, 1.5).r / 8.0;
  }
  vec4 paint = mix(vec4(colour.rgb, 1) * colour.a, vec4(lineColour.rgb, 1), line * lineColour.a);
  pixel = mix(paint, vec4(0, 0, 0, 1), 0.6 * shade) * (1.0 - smoothstep(0.35, 1.0, length(disc)));
}`,
  },

  bones: {
    vertex: `
uniform float pointSize;
layout(location = 0) in vec3 position;

void main() {
  gl_Position = toClip(toView(position));
  gl_PointSize = pointSize;
}`,
    fragment: `
uniform vec3 colour;
uniform float hole;  // of a point, as a share of its radius; negative for a line
out vec4 pixel;

void main() {
  float radius = 2.0 * length(gl_PointCoord - 0.5);
  if (hole >= 0.0 && (radius > 1.0 || radius < hole)) discard;
  pixel = vec4(colour, 1);
}`,
  },
};
