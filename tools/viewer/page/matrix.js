// Affine maps on column vectors (spec/posing.md 1): three rows of four numbers.

const MATRIX_SIZE = 12;

/**
 * The map that applies `right` first.
 * @param {ArrayLike<number>} left
 * @param {ArrayLike<number>} right
 */
function matrixProduct(left, right) {
  const product = [];
  for (let row = 0; row < MATRIX_SIZE; row += 4) {
    for (let column = 0; column < 4; column++) {
      product.push(
        left[row] * right[column] +
          left[row + 1] * right[4 + column] +
          left[row + 2] * right[8 + column],
      );
    }
    product[row + 3] += left[row + 3];
  }
  return product;
}

/** @param {ArrayLike<number>} quaternion */
function rotationMatrix(quaternion) {
  const [x, y, z, w] = unitQuaternion(quaternion);
  // prettier-ignore
  return [
    1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), 0,
    2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), 0,
    2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), 0,
  ];
}

/** @param {Float64Array} transform */
function transformMatrix(transform) {
  const axes = rotationMatrix(transform.subarray(10));
  const scaledTranspose = axes.map((_, i) => {
    const [row, column] = [i >> 2, i & 3];
    return column === 3 ? 0 : transform[7 + row] * axes[4 * column + row];
  });
  const stretch = matrixProduct(axes, scaledTranspose);
  const local = matrixProduct(rotationMatrix(transform.subarray(3)), stretch);
  for (let row = 0; row < 3; row++) local[4 * row + 3] = transform[row];
  return local;
}

/** @param {number[]} matrix */
function translationOf(matrix) {
  return [matrix[3], matrix[7], matrix[11]];
}

/**
 * @param {ArrayLike<number>} matrix
 * @param {number[]} point
 */
function transformPoint(matrix, [x, y, z]) {
  return [0, 4, 8].map(
    (r) => matrix[r] * x + matrix[r + 1] * y + matrix[r + 2] * z + matrix[r + 3],
  );
}

/**
 * @param {number[]} left
 * @param {number[]} right
 */
function dotProduct(left, right) {
  return left[0] * right[0] + left[1] * right[1] + left[2] * right[2];
}
