// Puts off the work on a part of the page until it can be seen.

export class Sight {
  #sections;
  #due = null;

  constructor(...sections) {
    this.#sections = sections;
    const observer = new IntersectionObserver(() => this.isInView && this.#due && this.when(this.#due));
    for (const section of sections) observer.observe(section);
  }

  get isInView() {
    const boxes = this.#sections.map((section) => section.getBoundingClientRect());
    return boxes.some(({ top, bottom, width }) => width > 0 && bottom >= 0 && top <= innerHeight);
  }

  /** Does the work now, or once the part is in view, in place of any that was due. Until then it is blank. */
  when(work) {
    this.#due = work && !this.isInView ? work : null;
    for (const section of this.#sections) section.classList.toggle("stale", Boolean(this.#due));
    if (!this.#due) work?.();
  }

  cancel() {
    this.when(null);
  }
}
