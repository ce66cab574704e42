// Lines up the baseline's replies in one turn with this run's.

const MOST_ALIGNED_STEPS = 300;

/** Wording varies from run to run, so replies are alike if their calls are. */
function stepKey(step) {
  return JSON.stringify((step.calls ?? []).map(([name, pairs]) => [name, pairs.toSorted()]));
}

/**
 * Returns pairs of step numbers, old and new, in which one may be undefined. Like steps meet, and
 * the others fill the gaps in order. The two steps that `met` names, if it does, stand side by side.
 */
function alignSteps(old, now, met) {
  if (met) {
    const before = alignSteps(old.slice(0, met[0]), now.slice(0, met[1]));
    const after = alignSteps(old.slice(met[0] + 1), now.slice(met[1] + 1));
    const moved = (pair) => pair.map((number, side) => (number === undefined ? number : number + met[side] + 1));
    return [...before, met, ...after.map(moved)];
  }
  const keys = [old, now].map((steps) => steps.map(stepKey));
  const common = old.length + now.length > MOST_ALIGNED_STEPS ? [[], []] : commonPositions(...keys);
  const [left, right] = common.map((positions) => [...positions]);
  const pairs = [];
  let [i, j] = [0, 0];
  const fillUpTo = (oldEnd, newEnd) => {
    while (i < oldEnd || j < newEnd) pairs.push([i < oldEnd ? i++ : undefined, j < newEnd ? j++ : undefined]);
  };
  left.forEach((position, index) => {
    fillUpTo(position, right[index]);
    pairs.push([i++, j++]);
  });
  fillUpTo(old.length, now.length);
  return pairs;
}

/** Whether both runs made the same calls in a turn, in whatever order. */
function sameCalls({ before, replies }, turn) {
  const calls = (turns) => (turns[turn] ?? []).flatMap((step) => step.calls ?? []).map((call) => stepKey({ calls: [call] }));
  return String(calls(before).sort()) === String(calls(replies).sort());
}
