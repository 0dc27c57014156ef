// For modref.js. Emscripten takes the standard streams for terminals, whatever they are.
Module.onRuntimeInitialized = () => {
  for (const stream of FS.streams) stream.tty = require("tty").isatty(stream.fd);
};
