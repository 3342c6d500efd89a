#!/usr/bin/env bash
# Makes the icon, and the pictures of the walkthrough and the extension's page, again.
# The pictures are the screenshots that the tests of the walkthrough, of runs and of lit tests take.
set -euo pipefail
cd "$(dirname "$0")/../.."
source vscode-extension/scripts/setup.sh
install_packages librsvg2-bin pngquant

media=vscode-extension/media
rsvg-convert --width 256 $media/icon.svg | pngquant --strip - >$media/icon.png
scripts/test-editors --grep 'the walkthrough|a run shows|a run of the dumps|a check lights'
for shot in "$(build_folder)"/editor-tests/*/pictures/*.png; do
  pngquant --strip --nofs 64 - <"$shot" >"$media/pictures/${shot##*/}"
done
cp $media/pictures/run-dark.png docs/images/run.png
mv $media/pictures/{bisect,test}.png docs/images
