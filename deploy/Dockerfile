# From the top of the repository:
#
#   docker build -f deploy/Dockerfile --build-arg VERSION=v1.0.0 -t aiflow .
#
# deploy/docker/digest.service runs the image from digest.timer.
ARG GO_IMAGE=docker.io/library/golang:1.26

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X aiflow/core/internal/cli.release=${VERSION}" \
      -o /image/usr/bin/aiflow ./cmd/aiflow \
 && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt \
 && install -d -m 1777 /image/tmp \
 && mkdir /state

FROM scratch
COPY --from=build /image/ /
COPY --from=build --chown=65532:65532 /state /var/lib/aiflow
USER 65532:65532
ENV AIFLOW_STATE_DIR=/var/lib/aiflow
VOLUME /var/lib/aiflow
ENTRYPOINT ["/usr/bin/aiflow"]
CMD ["serve"]
