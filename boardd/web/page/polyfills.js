// Chromium 68 lacks these two, which the page and plugins' pictures may use.

function supply(owner, name, value) {
  if (!owner[name]) Object.defineProperty(owner, name, { value, writable: true });
}

supply(Array.prototype, "flatMap", function (each) {
  return [].concat(...this.map(each));
});
supply(Object, "fromEntries", (entries) =>
  Object.assign({}, ...Array.from(entries, ([key, value]) => ({ [key]: value }))),
);
