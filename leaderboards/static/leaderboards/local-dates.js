// Works out the player's local date from the server's time, so that a device clock that is set
// ahead opens nothing.

/** The server's clock, given what it read when the page was made. @param {string} madeAt */
export function serverClock(madeAt) {
  const offset = Date.parse(madeAt) - Date.now();
  return () => new Date(Date.now() + offset);
}

/** A moment's local date, as YYYY-MM-DD. @param {Date} moment */
export function localDate(moment) {
  const parts = [moment.getFullYear(), moment.getMonth() + 1, moment.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** When the next local day begins, which on a daylight-saving day is not 24 hours on. @param {Date} moment */
export const nextMidnight = (moment) =>
  new Date(moment.getFullYear(), moment.getMonth(), moment.getDate() + 1);
