// The list of a game's cards.

import { paintPictures } from "../pages/pictures.js";

paintPictures();
