// What the C code imports. emcc reads this file when it links.
/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
  studio_show_progress: function (share) {
    Module.showProgress(share);
  },
});
