FROM gcr.io/oss-fuzz-base/base-builder
RUN apt-get update && apt-get install -y --no-install-recommends pkg-config zip libzstd-dev \
    libcjson-dev libzip-dev zlib1g-dev libpng-dev libxml2-dev libmd-dev libjansson-dev libjpeg-dev
COPY . $SRC/modref
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/modref
