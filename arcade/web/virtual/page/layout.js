// The shapes of a playfield: the frame that every table has, and the parts that its file places.
// It is 100 wide and 200 long, with y running down towards the player. A unit is about 5 mm.

export const WIDTH = 100;
export const LENGTH = 200;
export const ARCH = { x: 50, y: 50, radius: 50 };
export const LANE = { wall: 92, x: 96, rest: 186, exit: 62 }; // the plunger's
export const BALL_RADIUS = 2.5;
export const FLIPPER = { length: 15.5, base: 2.2, tip: 1.2, rest: 0.52, raised: -0.45 };
export const PIVOTS = { left: [27.3, 175], right: [64.7, 175] };

const RAIL = { radius: 0.5, bounce: 0.35 };
const RUBBER = { radius: 1, bounce: 0.6 };

// Every solid is a capsule: all that lies within `radius` of the line from `from` to `to`.
// All have the same fields, which keeps the loop that meets them fast.
const line = (from, to, { radius, bounce, kick = 0, name = "", face = null, side = -1, unseen = false }) =>
  ({ from, to, radius, bounce, kick, name, face, side, unseen });
const path = (points, more) => points.slice(1).map((to, index) => line(points[index], to, more));
const mirrored = (points) => points.map(([x, y]) => [LANE.wall - x, y]);
const onBothSides = (points) => [points, mirrored(points)];

export const SLINGS = onBothSides([[15.5, 140], [15.5, 156], [24.5, 162]]);
export const GATE = line([LANE.wall, LANE.exit], [WIDTH, LANE.exit - 9], RAIL);
// A flap at the top stops a ball that comes round from the right, and lets one from the left through.
export const FLAP = line([29, 4.6], [31, 15], { radius: 0.5, bounce: 0.3 });

const FRAME = [
  [[0, ARCH.y], [0, LENGTH + 10]],
  [[WIDTH, ARCH.y], [WIDTH, LENGTH + 10]],
  [[LANE.wall, LANE.exit], [LANE.wall, LENGTH + 10]],
  ...onBothSides([[0, 108], [8.5, 122], [0, 127]]), // turns a ball on the wall towards the far flipper
  ...onBothSides([[7.5, 139], [7.5, 160], [28.15, 173.5]]), // the inlane, down to the flipper
];

// A point so far to the right of a part and so far in front of it, as the part is turned.
export function beside({ at: [x, y], angle }, right, front = 0) {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return [x + right * cos - front * sin, y + right * sin + front * cos];
}

const SOLIDS = {
  post: ({ at }) => [line(at, at, { ...RUBBER, radius: 1.6 })],
  bumper: ({ at, name }) => [line(at, at, { radius: 6.5, bounce: 0.5, kick: 125, name })],
  target: (part) => [
    line(beside(part, -3, 0.6), beside(part, 3, 0.6), { radius: 1, bounce: 0.5, name: part.name, face: part }),
    // Its back is a roof, so that no ball can come to rest on it.
    ...path([beside(part, -4, -0.4), beside(part, 0, -2.2), beside(part, 4, -0.4)], { ...RAIL, unseen: true }),
  ],
  lane: (part) => [-5, 5].map((side) => line(beside(part, side, -4), beside(part, side, 4), { ...RAIL, radius: 0.8 })),
};

// How near the ball's centre must come to work a switch that it rolls over or through.
const REACH = { lane: 3, rollover: 3.5, spinner: 4.5, saucer: 3.5 };

export function layOut({ parts, walls }) {
  const slings = SLINGS.flatMap(([top, corner, bottom], side) => {
    const wired = parts.find(({ kind, at }) => kind === "sling" && at[0] > LANE.wall / 2 === Boolean(side));
    return [...path([top, corner, bottom], RUBBER), line(top, bottom, { ...RUBBER, kick: 115, name: wired?.name, side })];
  });
  const rails = [...FRAME, ...walls].flatMap((points) => path(points, RAIL));
  const placed = parts.flatMap((part) => SOLIDS[part.kind]?.(part) ?? []);
  return {
    parts,
    rails: [...rails, ...placed.filter(({ name, unseen, from, to }) => !name && !unseen && from !== to)],
    solids: [...rails, ...slings, ...placed],
    sensors: parts.filter(({ kind }) => REACH[kind]).map((part) => ({ ...part, reach: REACH[part.kind] })),
  };
}
