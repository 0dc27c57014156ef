// What the C code imports. emcc reads this file when it links.
/* global mergeInto, LibraryManager, Module, HEAPU8, UTF8ToString */
mergeInto(LibraryManager.library, {
  studio_show_progress: function (share) {
    Module.showProgress(share);
  },
  studio_has_to_decode: function (offset) {
    return Module.hasToDecode(offset);
  },
  studio_append: function (name, bytes, size) {
    Module.append(UTF8ToString(name), HEAPU8.subarray(bytes, bytes + size));
  },
});
