package dev.portolan.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.ByteBuffer;

/** A name server on loopback that gives one TXT record for every name, or none. */
final class FakeDns implements AutoCloseable {
    volatile String text = "";
    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());

    FakeDns() throws IOException {
        new Thread(this::serve).start();
    }

    String provider() {
        return "dns://127.0.0.1:" + socket.getLocalPort();
    }

    private void serve() {
        try {
            while (true) {
                DatagramPacket query = new DatagramPacket(new byte[512], 512);
                socket.receive(query);
                byte[] record = text.getBytes(UTF_8);
                ByteBuffer answer = ByteBuffer.allocate(1024)
                        .put(query.getData(), 0, query.getLength())
                        .putShort(2, (short) 0x8580);
                if (record.length > 0) {
                    answer.putShort(6, (short) 1)
                            .putShort((short) 0xC00C)
                            .putShort((short) 16)
                            .putShort((short) 1)
                            .putInt(0)
                            .putShort((short) (record.length + 1))
                            .put((byte) record.length)
                            .put(record);
                }
                socket.send(new DatagramPacket(answer.array(), answer.position(), query.getSocketAddress()));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    @Override
    public void close() {
        socket.close();
    }
}
