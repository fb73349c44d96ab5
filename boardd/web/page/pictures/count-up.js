export { Panel } from "./plain.js";

export const title = ({ options }) => options.bull === "big" && "Big Bull";
