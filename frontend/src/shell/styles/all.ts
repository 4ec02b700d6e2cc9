// The shell's styles are small, so they all come with the first page, and in one fixed order.
// This folder's are left out: index.css has put them first, so that the others can override them.
import.meta.glob(["../../sdk/**/*.css", "../**/*.css", "!./*.css"], { eager: true });
