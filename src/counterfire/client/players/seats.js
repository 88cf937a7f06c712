// Seats' names and colours.

/** @import { Table } from "../server/types.js" */

export class Seats {
  /** @param {Table} table */
  constructor({ seats, own }) {
    this.all = seats;
    /** The seats that are played at this page. */
    this.people = own;
  }

  /** @param {string} id */
  name(id) {
    return this.all.find((seat) => seat.id === id)?.name ?? id;
  }

  /**
   * The class that sets the seat's colour.
   * @param {string | null | undefined} id
   */
  style(id) {
    const index = this.all.findIndex((seat) => seat.id === id);
    return index < 0 ? "" : `seat-${index}`;
  }
}
