// The shell's styles are small, so they all come with the first page, and in one fixed order.
import.meta.glob(["../../sdk/**/*.css", "../**/*.css"], { eager: true });
