// The ways in which a dart may lie in this format, as the schema of `score_round` describes them.

const UPRIGHT = { title: "Upright", help: "Any other dart that stuck: 1 point." };

function zonesOf(help) {
  return Object.keys(help)
    .map(Number)
    .reverse()
    .map((value) => {
      const title = `${value} point${value === 1 ? "" : "s"}`;
      return { key: "zone", value, title, help: help[value] };
    });
}

/** Each has a `title` and a line of `help`, and unless it is plain, the `key` and `value` to send. */
export function shotsOf(action) {
  const { zone, ...lies } = action.parameters.$defs.Lie.properties;
  const shots = Object.entries(lies)
    .filter(([key]) => key !== "side")
    .map(([key, { title, description }]) => {
      // Any second sentence is for programmers.
      return { key, value: true, title, help: description.replace(/\. .*/, ".") };
    });
  return [...(zone ? zonesOf(zone.help) : [UPRIGHT]), ...shots];
}
