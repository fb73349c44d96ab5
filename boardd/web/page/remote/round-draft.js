// A round of Popdarts while it is being entered. It maps the slot of each dart that stuck, such as
// "0.2" for the first side's third, to how that dart lies. A stacked dart's `on` is another slot.

// A dart on the table may have any of these together. Every other shot stands alone.
const TOGETHER = ["closest", "kiss", "fender_bender"];
// At most one dart of a round has each of these, so it moves to the dart that is marked last.
const SINGULAR = ["closest", "on_top", "on"];

export const slotOf = (side, place) => `${side}.${place}`;
export const partsOfSlot = (slot) => slot.split(".").map(Number);

const only = (lie, isKept) => Object.fromEntries(Object.entries(lie).filter(isKept));
const without = (draft, key, value) =>
  Object.fromEntries(
    Object.entries(draft).map(([slot, lie]) => [
      slot,
      only(lie, ([k, v]) => k !== key || v !== value),
    ]),
  );

/** Returns the draft with a shot given to the dart in `slot`, or taken from it if it had it. */
export function withShot(draft, slot, key, value) {
  const lie = draft[slot] ?? {};
  if (lie[key] === value) return { ...draft, [slot]: only(lie, ([k]) => k !== key) };
  const kept = only(lie, ([k]) => TOGETHER.includes(k) && TOGETHER.includes(key));
  const others = SINGULAR.includes(key) ? without(draft, key, value) : draft;
  return { ...others, [slot]: { ...kept, [key]: value } };
}

export const withoutDart = (draft, slot) =>
  only(without(draft, "on", slot), ([each]) => each !== slot);

/** Returns the darts as `score_round` takes them. */
export function dartsOf(draft) {
  const slots = Object.keys(draft).sort();
  return slots.map((slot) => {
    const { on, ...lie } = draft[slot];
    return { side: partsOfSlot(slot)[0], ...lie, on: on && slots.indexOf(on) };
  });
}
