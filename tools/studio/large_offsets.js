// Emscripten's own pread keeps 31 bits of the offset, and X4's .dat files are larger than that.
mergeInto(LibraryManager.library, {
  fd_pread: function (descriptor, vectors, count, offset, result) {
    try {
      const stream = SYSCALLS.getStreamFromFD(descriptor);
      HEAP32[result >> 2] = SYSCALLS.doReadv(stream, vectors, count, Number(offset));
      return 0;
    } catch (error) {
      if (error instanceof FS.ErrnoError) return error.errno;
      throw error;
    }
  },
});
