// node step.js PACKAGE SCENE CALLS AMOUNT: seconds for so many calls of `step`.

import process from "node:process";

const [folder, scene, calls, amount] = process.argv.slice(2);
const { load } = await import(`${folder}/index.js`);

async function run() {
  const world = await load(scene);
  const start = process.hrtime.bigint();
  for (let call = 0; call < Number(calls); ++call) world.step(Number(amount));
  return Number(process.hrtime.bigint() - start) / 1e9;
}

await run(); // The module is compiled for speed only once it has run.
process.stdout.write(`${await run()}\n`);
