"""Uses the Python wrapper. It is given the library's path, and run where `bundle` and `bundle.zip` are."""

import json
import shutil
import struct
import sys
import unittest
from pathlib import Path

import landwright as lw

library = lw.Library(sys.argv.pop())


class Check(unittest.TestCase):
    def fails(self, status, call, *arguments):
        with self.assertRaises(lw.LandwrightError) as caught:
            call(*arguments)
        self.assertEqual(caught.exception.status, status)

    def test_an_array_and_an_image(self):
        Path("täl.r16").write_bytes(struct.pack("<4H", 0, 0, 65535, 65535))
        for terrain in library.from_heights([5, 5, 8, 8], 2, 2, 4), library.from_image("täl.r16", 4, 5, 8):
            self.assertEqual((terrain.height(1, 2), terrain.height(-1, 0)), (6.5, None))
            self.assertEqual([round(part, 6) for part in terrain.normal(1, 2)], [0, 0.8, -0.6])
            self.fails(lw.OUT_OF_RANGE, terrain.mesh, lw.Chunk(0, 1, 0))
            terrain.close()
            self.fails(lw.NULL_POINTER, terrain.info)
        self.fails(lw.OUT_OF_RANGE, library.from_heights, [1, 2, 3], 2, 2, 4)
        self.assertRegex(library.version(), r"^\d+\.\d+")

    def test_a_function(self):
        terrain = library.from_function(lambda x, z: x * x / (z < 50), 101, 101, 1)
        terrain.set_resolution(201)
        self.assertEqual(terrain.height(2.5, 0), 6.25)
        self.fails(lw.BAD_SOURCE, terrain.height, 0, 70)

    def test_a_folder_and_a_zip_give_the_same(self):
        folder, zipped = library.from_bundle("bundle"), library.from_bundle("bundle.zip")
        for terrain in folder, zipped:
            terrain.set_chunk_size(48)
            terrain.set_view(4000)
        unload, load = folder.move_viewer(15000, 900, 11000)
        self.assertTrue(len(load) > 9 and not unload)
        self.assertTrue(all(folder.mesh(chunk) == zipped.mesh(chunk) for chunk in load))
        self.assertEqual(
            json.loads(zipped.feature(0).snapshot), json.loads(Path("bundle/features.json").read_text())[0]
        )
        self.assertIsNone(folder.feature(folder.info().feature_count - 1).snapshot)

    def test_a_folder_is_read_only_where_it_is_needed(self):
        shutil.copytree("bundle", "cut")
        terrain = library.from_bundle("cut")
        with open("cut/fields/height.r32", "r+b") as heights:
            heights.truncate(4 * 513 * 128)
        self.assertEqual(len(terrain.mesh(lw.Chunk(0, 0, 0)).indices), 6 * (64 * 64 + 4 * 64))
        self.fails(lw.BAD_SOURCE, terrain.mesh, lw.Chunk(0, 3, 0))


unittest.main()
