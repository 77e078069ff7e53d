import assert from "node:assert/strict";
import { test } from "node:test";
import { localDate, nextMidnight } from "../../leaderboards/static/leaderboards/local-dates.js";

const HOUR = 3_600_000;

for (const zone of ["America/New_York", "Europe/Rome", "Pacific/Auckland"]) {
  test(`in ${zone} no date is skipped or repeated all year`, () => {
    process.env.TZ = zone;
    const lengths = [];
    let midnight = new Date(2027, 0, 1);
    for (let day = 1; day <= 365; day++) {
      const date = new Date(Date.UTC(2027, 0, day)).toISOString().slice(0, 10);
      const next = nextMidnight(midnight);
      assert.equal(localDate(midnight), date);
      assert.equal(localDate(new Date(next - 1)), date);
      lengths.push((next - midnight) / HOUR);
      midnight = next;
    }
    assert.deepEqual(lengths.filter((hours) => hours !== 24).sort(), [23, 25]);
  });
}
