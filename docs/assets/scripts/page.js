// What every page runs beside Material's bundle. The search itself loads only on use.
import "./answers.js";
import "./boxes.js";
import "./drawer.js";
import "./fullscreen.js";
import "./numbers.js";
import "./place.js";
import "./practice.js";
import "./scheme.js";
import "./search/box.js";
