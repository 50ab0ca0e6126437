// Like host_library.js, for the exports of `base` that base_imports.cc calls.
for (const name of ["deallocate", "mailbox", "workspace"])
  addToLibrary({ [name]: `Module.imports?.${name} ?? (() => {})` });

addToLibrary({
  // Embind's constructors allocate a few words, also when the linker runs them.
  allocate: "Module.imports?.allocate ?? stackAlloc",
  allocate__deps: ["$stackAlloc"],
});
