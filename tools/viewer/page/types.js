// The data that ref/viewer/page*.c writes. This file is for the type checker and is not embedded.

/** @typedef {number} BlobNumber The position of an array among the page's blobs. */

/**
 * @typedef {object} ModData
 * @property {string} name
 * @property {string} [fault] Why it cannot be shown, in which case all below is absent.
 * @property {LookData} look
 * @property {FigureData[]} figures
 * @property {{figure: number, baseline: number | null}[]} variants
 * @property {MotionData[]} motions
 * @property {number} firstMotion
 * @property {boolean} checked
 * @property {FindingData[]} findings
 * @property {string[]} missing
 */

/**
 * @typedef {object} LookData How the page starts.
 * @property {number} azimuth
 * @property {number} elevation
 * @property {boolean} textures
 * @property {boolean} bones
 * @property {boolean} allVariants
 */

/**
 * @typedef {object} FigureData
 * @property {string} name
 * @property {ActorData[]} actors
 * @property {PackageData} [package]
 */

/**
 * @typedef {object} ActorData
 * @property {string} name
 * @property {{key: string, parent: number | null, drawn: boolean}[]} nodes
 * @property {BlobNumber} order u32: parents first
 * @property {BlobNumber} bind f64: a transform for each node
 * @property {BlobNumber} inverseBind f64: a matrix for each node
 * @property {MeshData[]} meshes The visible ones.
 * @property {MaterialData[]} materials
 */

/**
 * @typedef {object} MeshData
 * @property {string} name
 * @property {number} node
 * @property {number} width Influences of each vertex; 0 without a skin.
 * @property {BlobNumber} positions f32
 * @property {BlobNumber | null} normals f32
 * @property {BlobNumber | null} uvs f32
 * @property {BlobNumber | null} bones u16
 * @property {BlobNumber | null} weights f32
 * @property {BlobNumber | null} triangles u32
 * @property {{first: number, count: number, material: number | null}[]} parts
 * @property {Condition} [when]
 * @property {{parameter: number, frames: FrameData[]}[]} [channels]
 */

/**
 * @typedef {object} FrameData
 * @property {number} tick
 * @property {BlobNumber | null} deltas Records of a u32 vertex and three f32.
 */

/**
 * @typedef {object} MaterialData
 * @property {boolean} cutsOut
 * @property {boolean} twoSided
 * @property {BlobNumber | null} image A PNG.
 * @property {Condition} [when] What has this material is drawn while it holds.
 * @property {{when: Condition, image: BlobNumber | null}[]} [alternatives] The first true one wins.
 */

/**
 * @typedef {object} MotionData
 * @property {string} name
 * @property {string} asset
 * @property {boolean} readable
 * @property {number} duration
 * @property {string[]} tracks The key of the nodes that each drives.
 * @property {BlobNumber} keyCounts u32: for each track's four channels
 * @property {BlobNumber} numbers f32: for each track a rest transform, then its channels' keys
 */

/**
 * @typedef {object} FindingData
 * @property {string} metric
 * @property {string} message
 * @property {boolean} fails
 * @property {number} variant
 * @property {number | null} motion
 * @property {number} time
 * @property {number | null} actor
 * @property {number | null} node
 * @property {BlobNumber[]} heat u8: for each mesh that the variant starts out with; may be empty
 */

/**
 * @typedef {boolean | {eq: number[]} | {all: Condition[]} | {any: Condition[]} | {not: Condition}}
 *   Condition
 */

/**
 * @typedef {object} PackageData
 * @property {{name: string, choices: string[], start: number, when: Condition}[]} groups
 * @property {Condition} constraints
 * @property {ParameterData[]} parameters
 * @property {DriverData[]} drivers
 */

/**
 * @typedef {object} ParameterData
 * @property {string} name
 * @property {number} min
 * @property {number} max
 * @property {number} step
 * @property {number} neutral
 * @property {number} start
 * @property {Condition} when
 */

/**
 * @typedef {object} DriverData
 * @property {string} name
 * @property {"pingpong" | "sine" | "sawtooth" | "step" | "jitter"} waveform
 * @property {boolean} once
 * @property {boolean} playing
 * @property {number} frequency
 * @property {number} speed
 * @property {{parameter: number, from: number, to: number}[]} morphs
 */
