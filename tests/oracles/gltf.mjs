// Two independent readers of glTF. Each command prints one JSON array, with an item for each file.
//
//   validate FILE...       The errors that Khronos's validator finds: {code, pointer, message}.
//   pose TIMES FILE...     What three.js makes of it at rest, and of each animation at each of the
//                          comma-separated times: see Pose. It reads four weights of a vertex.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { AnimationMixer, LoadingManager, LoopOnce, Mesh, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @import { Object3D } from "three" */
/** @import { GLTF } from "three/addons/loaders/GLTFLoader.js" */

/**
 * @typedef {object} Pose
 * @property {number | null} animation Its index, or null at rest.
 * @property {number} time
 * @property {PosedNode[]} nodes Those of the scene.
 */

/**
 * @typedef {object} PosedNode
 * @property {number} index In the file.
 * @property {string | null} name
 * @property {number[]} world A matrix, by columns.
 * @property {number[]} corners Of its triangles in the world: nine numbers for each.
 */

/**
 * @param {string} path
 * @param {string} uri
 */
function readBeside(path, uri) {
  return readFileSync(join(dirname(path), decodeURIComponent(uri)));
}

/** @param {string} path */
async function validate(path) {
  const validator = createRequire(import.meta.url)("gltf-validator");
  /** @type {{issues: {messages: {severity: number}[]}}} */
  const report = await validator.validateBytes(new Uint8Array(readFileSync(path)), {
    maxIssues: 0,
    externalResourceFunction: async (/** @type {string} */ uri) =>
      new Uint8Array(readBeside(path, uri)),
  });
  return report.issues.messages.filter(({ severity }) => severity === 0);
}

/** @param {string} path */
function load(path) {
  // three.js is written for a browser, so files reach it as data URIs and pictures not at all.
  Object.assign(globalThis, { ProgressEvent: Event });
  const manager = new LoadingManager().setURLModifier((uri) =>
    uri.startsWith("data:") ? uri : `data:;base64,${readBeside(path, uri).toString("base64")}`,
  );
  return new GLTFLoader(manager)
    .register(() => ({ name: "no-pictures", loadTexture: async () => new Texture() }))
    .parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
}

/** @param {Object3D} object */
function cornersOf(object) {
  if (!(object instanceof Mesh)) return [];
  const { index, attributes } = object.geometry;
  const count = index?.count ?? attributes.position.count;
  return Array.from({ length: count - (count % 3) }, (_, corner) =>
    object
      .getVertexPosition(index ? index.getX(corner) : corner, new Vector3())
      .applyMatrix4(object.matrixWorld)
      .toArray(),
  ).flat();
}

/**
 * @param {GLTF} gltf
 * @param {Object3D[]} objects For each node of the file.
 * @returns {PosedNode[]}
 */
function posedNodes(gltf, objects) {
  /** @type {(object: Object3D) => number[]} A node's primitives are its children that are no nodes. */
  const ownCorners = (object) =>
    cornersOf(object).concat(
      object.children.filter((child) => !objects.includes(child)).flatMap(ownCorners),
    );
  gltf.scene.updateMatrixWorld(true);
  return objects
    .map((object, index) => ({
      index,
      name: gltf.parser.json.nodes[index].name ?? null,
      world: object.matrixWorld.toArray(),
      corners: ownCorners(object),
    }))
    .filter(({ index }) => gltf.scene.getObjectById(objects[index].id));
}

/**
 * @param {string} path
 * @param {number[]} times
 */
async function pose(path, times) {
  const gltf = await load(path);
  const objects = await gltf.parser.getDependencies("node");
  /** @type {Pose[]} */
  const poses = [{ animation: null, time: 0, nodes: posedNodes(gltf, objects) }];
  gltf.animations.forEach((clip, animation) => {
    for (const time of times) {
      const mixer = new AnimationMixer(gltf.scene);
      mixer.clipAction(clip).setLoop(LoopOnce, 1).play().clampWhenFinished = true;
      mixer.update(time);
      poses.push({ animation, time, nodes: posedNodes(gltf, objects) });
      mixer.stopAllAction();
    }
  });
  return poses;
}

const [command, ...operands] = process.argv.slice(2);
const results = [];
if (command === "validate") {
  for (const path of operands) results.push(await validate(path));
} else if (command === "pose") {
  const times = operands[0].split(",").map(Number);
  for (const path of operands.slice(1)) results.push(await pose(path, times));
} else {
  throw new Error("give validate FILE... or pose TIMES FILE...");
}
console.log(JSON.stringify(results));
