#include "asset/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct AssetDraco {
    std::unique_ptr<draco::PointCloud> points;
    const draco::Mesh *mesh = nullptr; ///< The same object, if it has faces.
};

static uint32_t read_count(draco::DecoderBuffer *buffer, bool is_varint) {
    uint32_t count = 0;
    return (is_varint ? draco::DecodeVarint(&count, buffer) : buffer->Decode(&count)) ? count : 0;
}

size_t asset_draco_claimed_count(const void *bytes, size_t size) try {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes), size);
    draco::DracoHeader header;
    draco::GeometryMetadata metadata;
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) {
        return 0;
    }
    int version = header.version_major * 10 + header.version_minor;
    if (version >= 13 && header.flags & METADATA_FLAG_MASK &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
        return 0;
    }
    if (header.encoder_type == draco::POINT_CLOUD) {
        return read_count(&buffer, false);
    }
    bool is_edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    bool is_varint = version >= (is_edgebreaker ? 20 : 22);
    buffer.Advance(is_edgebreaker); // The kind of traversal.
    uint32_t most = 0;
    for (int counts = is_edgebreaker && version < 22 ? 3 : 2; counts > 0; counts--) {
        most = std::max(most, read_count(&buffer, is_varint));
    }
    return most;
} catch (const std::exception &) {
    return SIZE_MAX;
}

AssetDraco *asset_draco_decode(const void *bytes, size_t size) try {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes), size);
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok()) {
        return nullptr;
    }
    auto *result = new AssetDraco{std::move(decoded).value()};
    result->mesh = dynamic_cast<const draco::Mesh *>(result->points.get());
    return result;
} catch (const std::exception &) {
    return nullptr; // A damaged count asked for more memory than there is.
}

void asset_draco_destroy(AssetDraco *draco) {
    delete draco;
}

size_t asset_draco_vertex_count(const AssetDraco *draco) {
    return draco->points->num_points();
}

size_t asset_draco_index_count(const AssetDraco *draco) {
    return draco->mesh ? size_t{3} * draco->mesh->num_faces() : 0;
}

void asset_draco_read_indices(const AssetDraco *draco, uint32_t *indices) {
    for (size_t i = 0; i < asset_draco_index_count(draco); i++) {
        indices[i] = draco->mesh->face(draco::FaceIndex(uint32_t(i / 3)))[i % 3].value();
    }
}

bool asset_draco_read_attribute(AssetDraco *draco, uint32_t id, size_t width, size_t stride,
                                float *floats) {
    int position = draco->points->GetAttributeIdByUniqueId(id);
    if (position < 0) {
        return false;
    }
    draco::PointAttribute *attribute = draco->points->attribute(position);
    attribute->set_normalized(false);
    for (uint32_t i = 0; i < draco->points->num_points(); i++) {
        draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(i));
        if (value.value() >= attribute->size() ||
            !attribute->ConvertValue(value, int8_t(width), floats + i * stride)) {
            return false;
        }
    }
    return true;
}
